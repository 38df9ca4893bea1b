#!/usr/bin/env bash
# clang-format, shellcheck, the library under the system's own Clang, and clang-tidy.
set -euo pipefail
cd "$(dirname "$0")/../.."

find ai game tests -name '*.[ch]pp' -print0 | xargs -0 clang-format-19 --dry-run --Werror
shellcheck --external-sources run .ci/run packaging/*.sh tests/*/*.sh

# On Debian 12 this is Clang 14, the oldest that the library supports.
find ai/include ai/src ai/example -name '*.[ch]pp' -printf '#include "%p"\n' |
    clang++ -std=c++20 -fsyntax-only -Wall -Wextra -Werror -Wno-missing-field-initializers \
        -I . -I ai/include -x c++ -

# tidy PRESET CHECKS: runs tidy.sh on each entry of that preset's compile commands.
tidy() {
    sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "build/$1/compile_commands.json" | grep -v -e cmake_pch -e stb_image |
        xargs -d '\n' -n 1 -P "$(nproc)" tests/lint/tidy.sh "build/$1" "$2"
}

TOROIDS_TOOLS=$({ dpkg-query -W && cat .clang-tidy tests/lint/tidy.sh; } | sha256sum)
export TOROIDS_TOOLS

# Most of clang-tidy's time goes on headers, so it reads the sources in batches.
cmake --preset lint >/dev/null
tidy lint -bugprone-suspicious-include

# Then each source is parsed by itself. That shows that it needs no neighbour in its batch, and runs
# the compiler's warnings and the checks that look only at the main file.
cmake --preset lint-files >/dev/null
# Only the precompiled headers. Asking ninja for those would build every library too.
(cd build/lint-files && ninja -t commands all toroids_bench | grep -e '-emit-pch' |
    xargs -d '\n' -n 1 -P "$(nproc)" sh -c)
tidy lint-files '-*,bugprone-suspicious-include,misc-unused-alias-decls,misc-unused-using-decls,readability-redundant-preprocessor'
echo "lint: clean"
