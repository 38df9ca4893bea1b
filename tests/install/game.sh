#!/usr/bin/env bash
# game.sh BUILD: the installed game and the package run with nothing of the checkout.
set -euo pipefail
build=$1
scratch=$(mktemp -d -t 'toroids test XXXXXX')
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_DATA_HOME=$scratch/data

fail() {
    echo "game.sh: $*" >&2
    exit 1
}

# has TEXT PART...
has() {
    local part
    for part in "${@:2}"; do [[ $1 == *"$part"* ]] || fail "no '$part' in: $1"; done
}

try() {
    local game=$1/bin/toroids share=$1/share manual command option
    "$game" check
    has "$("$game" sim campaign/01 --pilot ace)" '"outcome":"cleared"'
    "$game" check --mod scarab scarab
    has "$("$game" sim scarab/campaign/01 --mod scarab --pilot ace)" '"outcome":"cleared"'
    "$game-exercise" wrap "$share/toroids/pilots/exercises/answers/wrap_answer.py" --seeds 1
    desktop-file-validate "$share/applications/toroids.desktop"
    [[ -s $share/icons/hicolor/scalable/apps/toroids.svg ]] || fail "there is no icon"

    manual=$(zcat --force "$share"/man/man6/toroids.6*)
    for command in "" play sim check levels plan replay; do
        for option in $("$game" $command --help | grep -o -e '--[a-z][a-z-]*'); do
            has "${manual//\\/}" "$option" "$command"
        done
    done

    # It has nothing to fall back on.
    rm -r "$share/toroids"
    has "$("$game" check 2>&1 || true)" "install it again"
}

cmake --install "$build" --prefix "$scratch/first" --component game >/dev/null
mv first moved
try "$scratch/moved"

if ! command -v dpkg-shlibdeps >/dev/null; then
    echo "game.sh: this is not Debian, so there is no package to test" >&2
    exit 0
fi
# dpkg-shlibdeps does not take spaces.
packages=$(mktemp -d)
trap 'rm -rf "$scratch" "$packages"' EXIT
cpack --config "$build/CPackConfig.cmake" -B "$packages" >/dev/null
depends=$(dpkg-deb --field "$packages"/toroids_*.deb Depends)
has "$depends" libsdl2-2.0-0 libsdl2-mixer libbox2d libfmt libtomlplusplus libstdc++6 zlib1g
[[ $depends != *-dev* ]] || fail "it depends on a package for building: $depends"
dpkg-deb --extract "$packages"/toroids_*.deb root
try "$scratch/root/usr"
