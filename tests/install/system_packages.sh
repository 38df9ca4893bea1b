#!/usr/bin/env bash
# ./run asks each package manager for what is missing, and for nothing else. The managers here are
# mocks that log their arguments, so this does not show that the packages' names are right.
set -euo pipefail
script=$(readlink -f "$(dirname "$0")/../../packaging/system_packages.sh")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# mock SYSTEM PROGRAM BODY
mock() {
    mkdir -p "$scratch/$1"
    printf '#!%s\n%s\n' "$BASH" "$3" >"$scratch/$1/$2"
    chmod +x "$scratch/$1/$2"
}

# expect SYSTEM PURPOSE COMMANDS: what is run, on a system that has cmake already.
expect() {
    mock "$1" sudo '"$@"'
    mock "$1" env 'shift; "$@"'
    local ran
    # shellcheck disable=SC2016
    ran=$(PATH=$scratch/$1 "$BASH" -euc 'source "$0"; install_packages "$1"' "$script" "$2" 3>&1 2>/dev/null)
    [[ $ran == "$3" ]] || { echo "on $1, expected '$3' and got '$ran'" >&2 && exit 1; }
}

# shellcheck disable=SC2016
{
    has_cmake='[[ ${*: -1} == cmake ]]'
    log='echo "${0##*/} $*" >&3'
    mock debian dpkg-query "[[ \${*: -1} == libc6 ]] || { $has_cmake && echo installed; }"
    # As for a package that is only mentioned by another: no record, and no failure.
    mock debian apt-cache '[[ $2 == ninja-build ]] || echo "Package: $2"'
    mock debian apt-get "$log"
    mock fedora apt-get 'exit 1'
    mock fedora rpm "$has_cmake"
    mock fedora dnf "$log"
    mock arch pacman "if [[ \$1 == --deptest ]]; then $has_cmake; else $log; fi"
    mock mac brew "if [[ \$1 == list ]]; then $has_cmake; else $log; fi"
}

expect debian toolchain $'apt-get update -qq\napt-get install -y -qq --no-install-recommends g++'
expect debian cmake ""
expect fedora toolchain "dnf install -y gcc-c++ ninja-build"
expect arch toolchain "pacman --sync --needed --noconfirm gcc ninja"
expect mac toolchain "brew install ninja"
expect mac deb ""
expect other toolchain ""
