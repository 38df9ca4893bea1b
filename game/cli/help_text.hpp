// The text that each command's --help prints after its options. The names in braces stand for
// what differs by system.
#pragma once

namespace toroids::help {

inline constexpr const char* game =
    R"(Keys: arrows or WASD fly, Space fires, Shift shields, H jumps, Q calls out, Esc pauses.
F1 shows the AI overlays, F2 opens the lab, and Tab hands over to the autopilot.

Settings, scores, replays, mods and your own levels are in {data_folder}
({data_variable} moves it).

The exit status is 0 when the command did its work, 1 for bad content or a failure,
and 2 for bad usage. 'toroids COMMAND --help' has more, and examples.)";

inline constexpr const char* play = R"(Examples:
  toroids play expedition --hull lancer
  toroids play campaign/05 --difficulty hard
  toroids play trials/marksman --pilot ace --overlays aim,steering

'toroids levels' lists the names. Save the level's file, and the game takes it up.)";

inline constexpr const char* edit =
    R"(A shipped level that is given by its name opens as a copy. A file is edited in place,
and saving keeps its comments and its layout. docs/editor.md has the keys.)";

inline constexpr const char* sim =
    R"(A line has seed, outcome, winner, ticks, wave, score, deaths, shots, hits,
rocks_destroyed, teams, hash and timing. An Expedition adds hull, sectors and upgrades.

With --pilot {python_pilot}, a program flies the ship. It reads a line of JSON for
each tick, and answers with one. docs/protocol.md has the keys. It is not sandboxed.

Examples:
  toroids sim campaign/02 --runs 3 --events fight.jsonl
  toroids sim expedition --hull carrier --pilot casual --seconds 200
  toroids sim trials/hunter --seconds 14 --overlays plans --screenshot plan.png)";

inline constexpr const char* tournament =
    R"(On a duel's level every pair plays each seed from both sides. On any other, each entry
flies alone. The best entry's line is first. An entry that fails loses that game, and the
exit status is still 0. Programs are not sandboxed: they run with your rights.

To spread one over machines, run it with --shard 1/N to --shard N/N, save what each prints,
and give those files to 'toroids tournament --merge'.

Examples:
  toroids tournament fsm novice casual --level trials/duel --runs 2 --seconds 20
  toroids tournament fsm idle --level endless --runs 3 --seconds 5 --out results)";

inline constexpr const char* check =
    R"(Each fault is printed as 'file:line:column: what is wrong, and the fix', and the
exit status is then 1. One that is marked 'warning' does not stop the file from being played.
Where two mods set the same thing, a 'conflict' line names both. That is not a fault.

A mod's folder, or any file in it, is checked with that mod loaded.

Examples:
  toroids check
  toroids check campaign/01 endless)";

inline constexpr const char* levels =
    R"(Your own are the .toml files in {levels_folder} ({data_variable} moves it).
They are named mine/NAME, and are also under Levels on the title screen.
A mod's levels are named ID/NAME.

Examples:
  toroids levels)";

inline constexpr const char* mods =
    R"(A line has a mod's id, its state (on, off or broken), its name and its folder. Where two
mods set the same thing, the later one wins.

To install a mod, put its folder in {mods_folder} ({data_variable} moves it).
Turn mods on and off, and order them, under Mods on the title screen.

Examples:
  toroids mods)";

inline constexpr const char* new_mod =
    R"(The mod has a ship, its lines and a level, with comments that say what to change. Nothing
is overwritten: the folder must be new or empty. docs/mods.md has the rest.

Examples:
  toroids new owl
  toroids sim owl/first --mod owl --pilot ace)";

inline constexpr const char* sector =
    R"(The sector is a fight from anywhere in the run with that seed, with the build that an
autopilot could have by then. Edit it as you would any level.

Examples:
  toroids sector --seed 7 --hull lancer)";

inline constexpr const char* plan =
    R"(The line has status (found, no_plan or budget_exhausted), cost, plan and expanded.
With this in domain.toml:

  [[action]]
  name = "rearm"
  cost = 2
  needs = ["at_depot", "not armed"]
  gives = ["armed"]

Examples:
  toroids plan domain.toml --facts at_depot --goal armed)";

inline constexpr const char* replay =
    R"(Left and Right seek, Up and Down change the speed, Enter pauses, and F2 opens the lab.

Examples:
  toroids sim campaign/01 --seconds 20 --record fight.replay
  toroids replay fight.replay --verify)";

}  // namespace toroids::help
