#!/usr/bin/env bash
# clang-tidy on the sources that only a port compiles, which the lint preset does not list.
set -euo pipefail
cd "$(dirname "$0")/../.."
batch=$PWD/build/lint/ports.cpp
checks=-bugprone-suspicious-include

# tidy FLAGS FILE...: reads the files as one batch.
tidy() {
    local flags
    read -r -a flags <<<"$1"
    printf '#include "%s"\n' "${@:2}" >"$batch"
    clang-tidy-22 --quiet "--checks=$checks" "$batch" -- -std=c++20 "-working-directory=$PWD" "${flags[@]}" \
        -I "$PWD" -I "$PWD/game" -I "$PWD/ai/include" 2>&1 | sed '/ generated\.$/d'
}

# These include none of Emscripten's headers.
tidy "$(pkg-config --cflags sdl2 | sed 's/-I/-isystem /g')" game/platform/web/*.cpp \
    packaging/web/voices/*.cpp
tidy "" tests/ports/native_speech.cpp

# Windows' BOOL is an int.
checks+=,-readability-implicit-bool-conversion
# Debian's SDL headers take their configuration from this file, which it has only for Linux.
mkdir -p build/lint/windows/SDL2
printf '#include <%s>\n' SDL_platform.h stdarg.h stddef.h stdint.h >build/lint/windows/SDL2/_real_SDL_config.h
cxx=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")/include/c++
windows="--target=x86_64-w64-mingw32 -isystem $cxx -isystem $cxx/x86_64-w64-mingw32"
windows+=" -isystem /usr/include/SDL2 -isystem build/lint/windows"
tidy "$windows" game/platform/windows/*.cpp
tidy "$windows" packaging/windows/console_launcher.cpp
tidy "$windows" tests/ports/windows_pilot.cpp
