#!/usr/bin/env bash
# Builds the game for Windows, and packs it as build/toroids-VERSION-windows-x64.zip.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=packaging/debian_sources.sh
source packaging/debian_sources.sh

sources=$(port_source_options)
mapfile -t options <<<"$sources"
cmake --preset windows --log-level=WARNING "${options[@]}" >/dev/null
cmake --build --preset windows --target toroids --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
cpack --config build/ports/windows/CPackConfig.cmake -B build
