#!/usr/bin/env bash
# Makes each one-line fault of faults.tsv in a copy of ai/, and fails if the AI tests pass with one.
# A row is a name, a file under ai/src/, some of its text, and what that becomes.
set -euo pipefail
cd "$(dirname "$0")/../.."
copy=build/faults/source out=build/faults/out
mkdir -p $copy
cp -rp CMakeLists.txt ai cmake packaging tests $copy
cmake -S $copy -B $out -G Ninja -DTOROIDS_GAME=OFF -DTOROIDS_TESTS=ON >/dev/null

compile() {
    cmake --build $out --target ai_tests --parallel "$(nproc)" >$out/log || { cat $out/log && exit 1; }
}

passes() {
    timeout 120 $out/tests/ai/ai_tests --abort >/dev/null 2>&1
}

compile
passes || { echo "The tests fail with no fault made." && exit 1; }
missed=0
while IFS=$'\t' read -r -u 3 name file sound faulty; do
    text=$(<"ai/src/$file")
    [[ $text == *"$sound"* ]] || { echo "ai/src/$file no longer has: $sound" && exit 1; }
    printf '%s\n' "${text/"$sound"/"$faulty"}" >"$copy/ai/src/$file"
    compile
    if passes; then
        echo "MISSED  $name"
        missed=1
    else
        echo "caught  $name"
    fi
    cp "ai/src/$file" "$copy/ai/src/$file"
done 3<tests/faults/faults.tsv
compile
exit $missed
