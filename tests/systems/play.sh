#!/usr/bin/env bash
# play.sh COMMAND...: the game that COMMAND starts plays a level under Xvfb, takes keys, and opens
# its lab.
set -euo pipefail
scratch=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; rm -rf "$scratch"' EXIT

# eventually WHAT COMMAND...
eventually() {
    local tries
    for ((tries = 0; tries < 600; ++tries)); do
        "${@:2}" >/dev/null 2>&1 && return
        sleep 0.1
    done
    echo "play.sh: $1 did not happen" >&2
    exit 1
}

has_title() { xdotool search --onlyvisible --name "$1"; }

# As a person would: F4 selects a ship, and the clicks open each of its tabs.
visit_tabs() {
    local x
    xdotool key F4
    for x in 945 998 1058 1115 1175 1235 885; do
        xdotool mousemove "$x" 58 sleep 0.3 click 1 sleep 0.3
    done
}

Xvfb -displayfd 3 -screen 0 1280x720x24 -fbdir "$scratch" 3>"$scratch/display" 2>/dev/null &
started+=($!)
eventually "Xvfb's start" test -s "$scratch/display"
DISPLAY=:$(<"$scratch/display")
export DISPLAY SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy XDG_DATA_HOME=$scratch

"$@" play campaign/02 --seed 1 --events "$scratch/log" &
game=$!
started+=("$game")
eventually "a window" has_title '^Toroids - '
xdotool windowfocus --sync "$(has_title '^Toroids - ')"
xdotool keydown space keydown Left
eventually "a hit on a rock" grep -q '"type":"destroyed".*"by":"shot"' "$scratch/log"
xdotool keyup space keyup Left key F2
eventually "the lab" has_title '\(lab\)$'
visit_tabs
[[ -z ${TOROIDS_SCREEN-} ]] || cp "$scratch/Xvfb_screen0" "$TOROIDS_SCREEN"

xdotool key F2
eventually "the game again" has_title '^Toroids - [^(]*$'
xdotool key Escape
eventually "the pause menu" has_title '\(paused\)$'
xdotool key Up sleep 0.3 key Return
wait "$game"
echo "play.sh: it played, and opened the lab"
