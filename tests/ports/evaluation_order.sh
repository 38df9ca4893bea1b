#!/usr/bin/env bash
# No expression in the simulation depends on the order in which its operands are evaluated. Equal
# hashes show that only for the code that those games happen to run.
set -euo pipefail
cd "$(dirname "$0")/../.."
out=$PWD/build/ports/evaluation_order
mkdir -p "$out"

query() {
    clang-query-22 -f tests/ports/evaluation_order.query "$1" -- -std=c++20 -w \
        -I "$PWD" -I "$PWD/game" -I "$PWD/ai/include" >"$1.txt" 2>&1 ||
        { cat "$1.txt" >&2 && return 1; }
}
export -f query

cat >"$out/fault.cc" <<'CODE'
#include "toroids/ai/core/random.hpp"
float fault(toroids::ai::Random& random) { return random.between(0, 1) - random.between(0, 2); }
CODE
query "$out/fault.cc"
grep -qx '1 match\.' "$out/fault.cc.txt" ||
    { echo "evaluation_order.sh: the query misses a known fault" >&2 && exit 1; }

for folder in ai/src game/{content,sim,brains,match,view,history,expedition,replay}; do
    find "$folder" -name '*.cpp' -printf '#include "%p"\n' >"$out/${folder#*/}.cpp"
done
# shellcheck disable=SC2016
printf '%s\n' "$out"/*.cpp | xargs -d '\n' -n 1 -P "$(nproc)" bash -c 'query "$0"'
if grep -vhx '0 matches\.' "$out"/*.cpp.txt; then
    echo "evaluation_order.sh: give each of those operands a statement of its own" >&2
    exit 1
fi
echo "evaluation_order.sh: clean"
