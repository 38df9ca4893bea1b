#!/usr/bin/env bash
# library.sh SOURCE BUILD: ai/example builds outside the tree, both ways, and tells its story.
# ai/example_stealth does so with the installed library, and the C++ starter builds with it.
set -euo pipefail
source=$1 build=$2
scratch=$(mktemp -d -t 'toroids test XXXXXX')
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -r "$source/ai/example" example

# Looking for any of these is then an error.
absent=()
for package in SDL2 SDL2_mixer box2d Catch2 fmt PkgConfig; do
    absent+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON")
done

try() {
    local folder=$1
    shift
    cmake -S example -B "$folder" -G Ninja --no-warn-unused-cli "${absent[@]}" "$@"
    cmake --build "$folder" --parallel 2
    "$folder/harbour" | diff "$source/tests/install/harbour.txt" -
}

cmake --install "$build" --prefix "$scratch/first" --component ai >/dev/null
mv first moved
try found "-DCMAKE_PREFIX_PATH=$scratch/moved"

cp -r "$source/ai/example_stealth" stealth
cmake -S stealth -B stealth/build -G Ninja --no-warn-unused-cli "${absent[@]}" \
    "-DCMAKE_PREFIX_PATH=$scratch/moved" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
cmake --build stealth/build
"$source/tests/install/stealth.sh" stealth/build/stealth

cp -r "$source/pilots/cpp" starter
cmake -S starter -B starter/build -G Ninja "-DCMAKE_PREFIX_PATH=$scratch/moved"
cmake --build starter/build

# The headers give no warning under the usual flags, which are not quite the project's.
find moved/include -name '*.hpp' -printf '#include <%P>\n' |
    c++ -std=c++20 -fsyntax-only -Wall -Wextra -Werror -I moved/include -x c++ -

git init --quiet --initial-branch main origin
cp -r "$source"/{CMakeLists.txt,ai,cmake,game,packaging,tests} origin
git -C origin add .
git -C origin -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet -m Snapshot
try fetched "-DTOROIDS_GIT=file://$scratch/origin"
