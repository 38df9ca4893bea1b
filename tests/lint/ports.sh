#!/usr/bin/env bash
# clang-tidy on the sources that only a port compiles, which the lint preset does not list.
set -euo pipefail
cd "$(dirname "$0")/../.."
batch=$PWD/build/lint/ports.cpp

# tidy FLAGS FILE...: reads the files as one batch.
tidy() {
    local flags
    read -r -a flags <<<"$1"
    printf '#include "%s"\n' "${@:2}" >"$batch"
    clang-tidy-22 --quiet --checks=-bugprone-suspicious-include "$batch" -- -std=c++20 "${flags[@]}" \
        -I "$PWD" -I "$PWD/game" -I "$PWD/ai/include" 2>&1 | sed '/ generated\.$/d'
}

# These include none of Emscripten's headers.
tidy "$(pkg-config --cflags sdl2 | sed 's/-I/-isystem /g')" game/platform/web/*.cpp \
    packaging/web/voices/*.cpp
tidy "" tests/ports/native_speech.cpp

gcc=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")
windows="--target=x86_64-w64-mingw32 -isystem $gcc/include/c++ -isystem $gcc/include/c++/x86_64-w64-mingw32"
tidy "$windows" game/platform/windows/*.cpp
tidy "$windows" packaging/windows/console_launcher.cpp
tidy "$windows" tests/ports/windows_pilot.cpp
