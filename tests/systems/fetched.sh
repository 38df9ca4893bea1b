#!/usr/bin/env bash
# The game and the AI tests build from the pinned release of every library that CMake can fetch.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")/../.."
# shellcheck source=packaging/debian_sources.sh
source packaging/debian_sources.sh
out=$PWD/build/systems/fetched

options=$(source_options "$PWD/build/sources" box2d catch2 cli11 fmt imgui json pfr stb tomlplusplus)
mapfile -t options <<<"$options"
cmake -S . -B "$out" -G Ninja -DTOROIDS_FETCH_ALL=ON -DTOROIDS_TESTS=ON -DTOROIDS_WERROR=ON "${options[@]}"
cmake --build "$out" --target toroids ai_tests --parallel "$(nproc)"
if ldd "$out/toroids" | grep -e box2d -e libfmt -e toml -e libstb; then
    echo "fetched.sh: it links those libraries of the system's" >&2
    exit 1
fi
"$out/tests/ai/ai_tests"
tests/systems/play.sh "$out/toroids"
