#!/usr/bin/env bash
# tidy.sh BUILD CHECKS FILE: clang-tidy on one file, unless it has passed already with the same
# tools, the same command, and the same text in every file of the project that it reads.
set -euo pipefail
build=$1 checks=$2 file=$3
key=$({ echo "$TOROIDS_TOOLS $checks" && grep -F -- "$file\"," "$build/compile_commands.json"; } | sha256sum)
passed=$PWD/$build/passed/${key%% *}
sha256sum --check --status "$passed" 2>/dev/null && exit

mkdir -p "$build/passed"
clang-tidy-22 -p "$build" --quiet "--checks=$checks" "--extra-arg=-Wp,-MMD,$passed.d" "$file" 2>&1 |
    sed '/ generated\.$/d'
# The words of a makefile's rule, less its target. xargs undoes the escaping of spaces.
sed -e '1s/^[^:]*://' -e 's/\\$//' "$passed.d" | xargs sha256sum >"$passed.new"
mv "$passed.new" "$passed"
