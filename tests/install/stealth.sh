#!/usr/bin/env bash
# stealth.sh PROGRAM: ai/example_stealth tells its story, and its picture and graphs show it.
set -euo pipefail
story=$(dirname "$0")/stealth.txt
scratch=$(mktemp -d -t 'toroids test XXXXXX')
trap 'rm -rf "$scratch"' EXIT

expect() {
    grep --quiet --fixed-strings -- "$2" "$scratch/$1" || { echo "$1 lacks: $2" && exit 1; }
}

"$1" "$scratch" | diff "$story" -
while read -r event; do expect stealth.svg ">$event</text>"; done <"$story"
# A trail, a route, a view cone, the line of sight to the thief, and a wall.
for shape in 'line normal subject-1' 'arrow strong subject-1' 'cone faint subject-2' \
    'line strong subject-3' 'tile normal subject-0'; do
    expect stealth.svg "<path class='$shape'"
done
expect stealth.svg '</svg>'
expect tree.dot 'follow the lead'
expect plan.dot '2. unlock the door'
