#!/usr/bin/env bash
# Builds the static site in build/web. `./run package web` installs what it needs, and calls it.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")/../.."
# shellcheck source=packaging/conda_tools.sh
source packaging/conda_tools.sh
# shellcheck source=packaging/debian_sources.sh
source packaging/debian_sources.sh
built=build/ports/web site=build/web

conda_tool emcc emscripten=4.0.9
# The Binaryen that comes with it is too old to optimise what it links.
conda_tool wasm-opt binaryen=121
export PATH=$tools/emcc/bin:$PATH EM_BINARYEN_ROOT=$tools/wasm-opt

options=$(port_source_options)
mapfile -t options <<<"$options"
log=$(emcmake cmake --preset web "${options[@]}" 2>&1) || { echo "$log" >&2 && exit 1; }
cmake --build --preset web --parallel "$(nproc)"

rm -rf $site
mkdir -p $site
cp game/platform/web/page/*.{css,js} packaging/toroids.svg $built/toroids.{js,wasm} $built/speech.* \
    $built/THIRD_PARTY_NOTICES.txt $site
sed "s/@WASM_BYTES@/$(wc -c <$site/toroids.wasm)/" game/platform/web/page/index.html >$site/index.html
echo "The site is in $PWD/$site"
