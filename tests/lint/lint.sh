#!/usr/bin/env bash
# lint.sh [files]: clang-format, shellcheck, ruff, mypy, prettier, eslint, tsc, the library and its
# samples under the system's own Clang, and clang-tidy. With `files`, each source is then parsed by
# itself too.
set -euo pipefail
cd "$(dirname "$0")/../.."

find ai game packaging pilots tests -name '*.[ch]pp' -print0 | xargs -0 clang-format-19 --dry-run --Werror
shellcheck --external-sources run .ci/run packaging/*.sh packaging/*/*.sh tests/*/*.sh
ruff format --check packaging pilots tests
ruff check packaging pilots tests
mypy --strict --cache-dir build/mypy packaging pilots
npx prettier --log-level warn --check eslint.config.mjs game/platform/web packaging/web tests/ports
npx eslint
npx tsc --project game/platform/web/page/jsconfig.json

# What the simulation computes must not depend on the C library, or on the width of `long`.
varies='std::(a?(sin|cos|tan)h?|atan2|exp(2|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|lround|lrint|shuffle)\('
if grep -rnE "$varies" ai/include ai/src game/{content,sim,brains,match,view,history,expedition,replay}; then
    echo "lint: those calls differ between systems; see Determinism in docs/architecture.md" >&2
    exit 1
fi

# On Debian 12 this is Clang 14, the oldest that the library supports.
clang=(clang++ -std=c++20 -Wall -Wextra -Werror -Wno-missing-field-initializers -I . -I ai/include)
parse_together() {
    find "$@" -name '*.[ch]pp' -printf '#include "%p"\n' | "${clang[@]}" -fsyntax-only -x c++ -
}
parse_together ai/include ai/src ai/example
parse_together ai/example_stealth

# The tests compile the manual's samples together. Each must also compile with only its own
# includes. They all print, so precompiling what <iostream> includes hides nothing.
cmake --preset lint >/dev/null
cmake --build build/lint --target extract_samples >/dev/null
manual=build/lint/tests/manual
printf '#include <%s>\n' istream ostream >$manual/streams.hpp
"${clang[@]}" -fpch-instantiate-templates -x c++-header $manual/streams.hpp -o $manual/streams.pch
"${clang[@]}" -fsyntax-only -include-pch $manual/streams.pch $manual/samples/*.cpp

# sources PRESET: lists the entries of that preset's compile commands.
sources() {
    sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "build/$1/compile_commands.json" | grep -v -e cmake_pch -e stb_image
}

# tidy PRESET CHECKS: runs tidy.sh on each file that stdin lists.
tidy() {
    xargs -d '\n' -n 1 -P "$(nproc)" tests/lint/tidy.sh "build/$1" "$2"
}

TOROIDS_TOOLS=$({ dpkg-query -W && cat .clang-tidy tests/lint/tidy.sh; } | sha256sum)
export TOROIDS_TOOLS

# Most of clang-tidy's time goes on headers, so it reads the sources in batches.
sources lint | tidy lint -bugprone-suspicious-include
tests/lint/ports.sh
[[ ${1-} == files ]] || { echo "lint: clean" && exit; }

# Parsing a source by itself shows that it needs no neighbour in its batch, and runs the compiler's
# warnings and the checks that look only at the main file. It takes as long as all the rest.
cmake --preset lint-files >/dev/null
# Only the precompiled headers. Asking ninja for those would build every library too.
(cd build/lint-files && ninja -t commands all toroids_bench | grep -e '-emit-pch' |
    xargs -d '\n' -n 1 -P "$(nproc)" sh -c)
checks='-*,bugprone-suspicious-include,readability-redundant-preprocessor'
# The other two checks walk the whole syntax tree, so only a file with such a declaration gets them.
declares='\b(using +[A-Za-z_:]+::|namespace +\w+ *=)'
mapfile -t files < <(sources lint-files)
grep -L -E "$declares" "${files[@]}" | tidy lint-files "$checks"
grep -l -E "$declares" "${files[@]}" | tidy lint-files "$checks,misc-unused-alias-decls,misc-unused-using-decls"
echo "lint: clean"
