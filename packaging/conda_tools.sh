# shellcheck shell=bash
# Installs, under build/tools, the tools that Debian 12 lacks or has too old. Only the checks and the
# ports use them. It is sourced.

tools=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/..")/build/tools

# conda_tool PROGRAM PACKAGE installs PACKAGE from conda-forge in $tools/PROGRAM, unless it is there.
conda_tool() {
    [[ ! -e $tools/$1/bin/$1 ]] || return 0
    command -v micromamba >/dev/null ||
        { echo "run: this needs $2 from conda-forge; install micromamba first" >&2 && exit 1; }
    echo "run: installing $2" >&2
    micromamba create --quiet --yes --prefix "$tools/$1" --override-channels --channel conda-forge \
        "$2" >&2
}

use_ruff() {
    PATH=$PATH:$tools/ruff/bin
    command -v ruff >/dev/null || conda_tool ruff ruff=0.16
}

# Node.js 20 or later, and the packages in package.json.
use_node() {
    if ! node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' 2>/dev/null; then
        conda_tool node nodejs=22
        PATH=$tools/node/bin:$PATH
    fi
    local root=${tools%/build/tools}
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
        (cd "$root" && npm ci --no-audit --no-fund --ignore-scripts >&2)
}
