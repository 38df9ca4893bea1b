#!/usr/bin/env bash
# The game builds with no warning, plays and opens its lab, with the newest GCC and libraries of
# conda-forge. That has no Box2D 2.4, so CMake's pinned one is used. It needs micromamba.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")/../.."
# shellcheck source=packaging/debian_sources.sh
source packaging/debian_sources.sh
prefix=$PWD/build/systems/conda out=$PWD/build/systems/newest

command -v micromamba >/dev/null || { echo "newest.sh: install micromamba first" >&2 && exit 1; }
micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
    gxx_linux-64 cmake ninja pkg-config fmt imgui sdl2 sdl2_mixer zlib cli11 nlohmann_json tomlplusplus \
    libboost-headers libvulkan-headers
micromamba list --prefix "$prefix" '^(gxx_linux-64|cmake|fmt|imgui|sdl2|cli11)$'

options=$(source_options "$PWD/build/sources" box2d stb)
mapfile -t options <<<"$options"
micromamba run --prefix "$prefix" cmake --fresh -S . -B "$out" -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" \
    -DCMAKE_IGNORE_PREFIX_PATH='/usr;/' -DTOROIDS_TESTS=OFF -DTOROIDS_WERROR=ON -DTOROIDS_SPEECH=OFF \
    "${options[@]}"
micromamba run --prefix "$prefix" cmake --build "$out" --target toroids --parallel "$(nproc)"
[[ $(ldd "$out/toroids") == *"$prefix/lib/libimgui"* ]] ||
    { echo "newest.sh: conda-forge's ImGui was not used" >&2 && exit 1; }
tests/systems/play.sh "$out/toroids"
