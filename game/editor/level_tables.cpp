// The schema of a level file: one row for each key. docs/levels.md is the full reference.
#include "content/overlay_layers.hpp"
#include "editor/level_schema.hpp"

namespace toroids::editor {
namespace schema {
namespace {

using enum FieldKind;
using enum Presence;
using Fields = std::vector<FieldDef>;
using Applicability = bool (*)(const TomlNode&);

FieldDef rare(FieldDef field) {
    field.is_rare = true;
    return field;
}

FieldDef shown_as(const char* format, FieldDef field) {
    field.format = format;
    return field;
}

FieldDef seconds(std::string_view key, Presence presence, std::string_view initial,
                 std::string_view help, FloatRange range) {
    return shown_as("%g s", {key, Number, presence, initial, help, range});
}

FieldDef only_if(Applicability condition, FieldDef field) {
    field.condition = condition;
    return field;
}

Fields joined(Fields first, const Fields& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

FieldDef name(std::string_view key, Presence presence, std::string_view initial, NameSet names,
              std::string_view help) {
    return {key, Name, presence, initial, help, {}, names};
}

FieldDef own_name(NameSet names, std::string_view initial, float max_length = 100) {
    return {"name",
            OwnName,
            Required,
            initial,
            "Renaming it also changes all that refers to it",
            {1, max_length},
            names};
}

FieldDef text(std::string_view key, float max_length, std::string_view help) {
    return {key, Text, Optional, "''", help, {0, max_length}};
}

FieldDef condition(std::string_view key, std::string_view help) {
    return {key, Condition, Optional, "'enemies == 0'", help, {0, 1000}, NameSet::Facts};
}

FieldDef place(std::string_view key, Presence presence, std::string_view help) {
    return {key, Place, presence, "", help};
}

FieldDef tables(std::string_view key, const TableDef& table, float max_count,
                std::string_view help) {
    return {key, Tables, Optional, "", help, {0, max_count}, NameSet::None, &table};
}

FieldDef section(std::string_view key, const TableDef& table, std::string_view help) {
    return {key, Table, Optional, "", help, {}, NameSet::None, &table};
}

FieldDef team(std::string_view initial) {
    return {
        "team",   Text,          Defaulted, initial, "Ships of one team do not fight each other",
        {0, 100}, NameSet::Teams};
}

bool has_at(const TomlNode& table) { return table.peek("at") != nullptr; }
bool has_route(const TomlNode& table) { return table.peek("route") != nullptr; }
bool has_zone(const TomlNode& table) { return table.peek("zone") != nullptr; }
bool has_no_zone(const TomlNode& table) { return !has_zone(table); }
bool has_no_line(const TomlNode& table) { return table.peek("line") == nullptr; }
bool has_quota(const TomlNode& root) { return objective_of(root).has_quota(); }
bool has_goal(const TomlNode& root) { return objective_of(root).has_goal; }
bool has_target(const TomlNode& root) {
    return objective_of(root).counts_target_kills || objective_of(root).protects_target;
}
bool has_no_player(const TomlNode& root) {
    return root.peek("player") == nullptr && objective_of(root).is_won_by_clearing;
}
bool takes_destination(const TomlNode& step) {
    const std::string order = ai::fold_case(as_text(step.peek("order")));
    return order != "regroup" && order != "resume";
}

// Keys that several tables share.

const FieldDef at = place("at", Required, "Where it is");
const FieldDef heading = shown_as(
    "%g°", {"heading", Number, Defaulted, "0", "Degrees clockwise from east", {-720, 720}});
const FieldDef velocity{"velocity", Pair, Defaulted, "[0, 0]", "Units a second", {-2500, 2500}};
const FieldDef thickness{"thickness", Number, Defaulted, "24", "The wall's thickness", {8, 200}};
const FieldDef gate_width{
    "width",   Number, Defaulted, "130", "Make it 30 wider than the ships that must pass",
    {30, 2000}};
const FieldDef rock_size =
    shown_as("size %.0f",
             {"size", Integer, Defaulted, "3", "A larger rock breaks into smaller ones", {1, 4}});
const FieldDef ship_type =
    name("type", Required, "'raider'", NameSet::ShipTypes, "The kind of ship");
const FieldDef pickup_type =
    name("type", Required, "'repair'", NameSet::Pickups, "The kind of power-up");
const FieldDef squad_name = name("name", Required, "", NameSet::Squads, "The squad to bring in");
const FieldDef brain =
    name("brain", Optional, "", NameSet::Brains, "Replaces the brain of the ship's type");
const FieldDef route{"route", Places, Optional, "", "The places to patrol, in order", {1, 100}};
const FieldDef route_loops =
    only_if(has_route, {"loop", Boolean, Defaulted, "true", "The route repeats"});
const FieldDef count = shown_as("x %.0f", {"count", Integer, Defaulted, "1", "How many", {1, 200}});
const FieldDef delay = seconds("delay", Defaulted, "0", "Seconds before it happens", {0, 600});
const Fields ship_options{rare(team("'red'")), rare(brain), rare(route), route_loops};

// Terrain.

const TableDef wall{{
    {"points", Places, Required, "", "The wall's corners", {2, 500}},
    thickness,
    {"health",
     Integer,
     Optional,
     "4",
     "With this, each panel of the wall can be shot away",
     {1, 1000}},
}};
const TableDef hulk{{at,
                     {"size", Pair, Defaulted, "[400, 300]", "Width and height", {60, 4000}},
                     heading,
                     thickness}};
const TableDef gate{{at, gate_width}};
const TableDef door{{own_name(NameSet::Doors, "'door'"),
                     at,
                     gate_width,
                     {"open", Boolean, Defaulted, "false", "The door starts open"}}};
const TableDef current{{
    place("from", Required, "The upstream end"),
    place("to", Required, "The downstream end"),
    {"width", Number, Defaulted, "150", "The stream's width", {60, 2000}},
    {"speed", Number, Defaulted, "260", "Units a second", {50, 1000}},
}};
const TableDef nebula{{at, {"radius", Number, Defaulted, "200", "The cloud's radius", {20, 2000}}}};
const TableDef beacon{{own_name(NameSet::Beacons, "'Beacon'", 24), at}};

// What the level places.

const TableDef goal{{
    at,
    {"radius", Number, Defaulted, "90", "The goal's radius", {30, 2000}},
    condition("when", "The goal is locked until this is true"),
    text("locked", 40, "The goal's label while it is locked"),
}};
const TableDef player{{at,
                       heading,
                       velocity,
                       {"lives", Integer, Defaulted, "3", "Ships to lose", {1, 99}},
                       team("'blue'")}};
const TableDef rival{{at,
                      heading,
                      velocity,
                      {"lives", Integer, Optional, "3", "Without this, the player's", {1, 99}},
                      team("'gold'")}};
const TableDef rock{{at, rock_size, velocity}};
const TableDef pickup{{pickup_type, at, velocity}};
const TableDef ship{{ship_type, at, heading, velocity, team("'red'"), brain, route, route_loops}};
const TableDef squad{{
    own_name(NameSet::Squads, "'squad'"),
    {"ships",
     ShipCounts,
     Required,
     "{ raider = 3 }",
     "How many of each type. The first ship leads",
     {1, 60},
     NameSet::SquadShipTypes},
    name("doctrine", Defaulted, "'patrol'", NameSet::Doctrines, "The squad's state machine"),
    name("shape", Optional, "", NameSet::Formations, "Replaces the doctrine's usual formation"),
    place("at", Optional, "Without this, the squad stays out until something brings it in"),
    only_if(has_at, heading),
    only_if(has_at, rare(velocity)),
    only_if(has_at, {"reserve", Boolean, Defaulted, "false",
                     "The squad stays out until a wave or a 'spawn' step brings it in"}),
    team("'red'"),
    route,
    route_loops,
    rare(place("fallback", Optional, "Where the squad retreats to")),
    rare({"reserves",
          ShipCounts,
          Optional,
          "{ raider = 2 }",
          "Reinforcements, which the squad's relay can call once",
          {1, 60},
          NameSet::SquadShipTypes}),
    rare({"rank", Integer, Defaulted, "0", "Makes its ships tougher and quicker", {0, 12}}),
    rare({"scatter",
          Number,
          Defaulted,
          "0",
          "How far from its slot each ship may start",
          {0, 2000}}),
    rare(name("playbook", Optional, "", NameSet::Playbooks, "The leader's task network")),
    rare(name("rulebook", Optional, "", NameSet::Rulebooks, "The squad's production rules")),
    rare(name("movement", Optional, "", NameSet::Movements, "How the formation moves")),
    rare(name("chokepoint", Optional, "", NameSet::Chokepoints, "How the formation passes a gate")),
    rare(name("search", Optional, "", NameSet::Searches, "The pathfinding algorithm")),
    rare(name("following", Optional, "", NameSet::Followings, "The path-following method")),
    rare(name("choose", Optional, "", NameSet::Policies, "How its rules resolve a conflict")),
}};

// What arrives later. A wave, a tactic and the stock each hold the same four lists of groups.

using GroupTables = std::array<TableDef, 4>;

GroupTables group_tables(const Fields& amount) {
    return {TableDef{joined({rock_size}, amount)},
            {joined(joined({ship_type}, amount), ship_options)},
            {joined({squad_name}, amount)},
            {joined({pickup_type}, amount)}};
}

Fields group_lists(const GroupTables& groups) {
    return {rare(tables("rock", groups[0], 32, "Rocks of one size")),
            rare(tables("ship", groups[1], 32, "Ships of one type")),
            rare(tables("squad", groups[2], 32, "One of the level's squads")),
            rare(tables("pickup", groups[3], 32, "Power-ups of one type"))};
}

const GroupTables timed_groups = group_tables({count, rare(delay)});
const GroupTables stock_groups =
    group_tables({shown_as("x %.0f", {"count", Integer, Defaulted, "1", "How many", {1, 10000}})});

const TableDef wave{joined({text("name", 120, "Shown as the wave begins"),
                            {"when_left",
                             Integer,
                             Defaulted,
                             "0",
                             "The wave starts once no more than this many rocks and enemies remain",
                             {0, 10000}}},
                           group_lists(timed_groups))};
const TableDef tactic{joined({own_name(NameSet::Tactics, "'tactic'"),
                              {"weight",
                               Number,
                               Defaulted,
                               "1",
                               "How much of the director's strength it takes",
                               {0.1f, 1000}},
                              {"from_wave",
                               Integer,
                               Defaulted,
                               "0",
                               "It is sent only once this many waves have begun",
                               {0, 10000}}},
                             group_lists(timed_groups))};
const TableDef stock{joined(
    {{"clearance", Number, Optional, "380", "The least distance from the player", {0, 50000}},
     {"renews", Boolean, Defaulted, "false", "The game replaces what the stock loses"}},
    group_lists(stock_groups))};
const TableDef repeat{{
    {"waves", Integer, Defaulted, "1", "How many of the last waves loop", {1, 200}},
    {"growth", Number, Defaulted, "0.25", "The share that each loop adds to their counts", {0, 10}},
}};

// Triggers and scripts.

const FieldDef wait =
    seconds("wait", Optional, "2", "The step lasts at least this many seconds", {0, 3600});
const FieldDef until = condition("until", "The step lasts until this is true");

FieldDef required(FieldDef field) {
    field.presence = Required;
    return field;
}

TableDef step(const FieldDef& action, const Fields& options = {}) {
    return {joined(joined({required(action)}, options), {rare(wait), rare(until)})};
}

const Fields spawn_options{
    rare(place("at", Optional, "Without this, a squad's own place, or else away from the player")),
    rare(count)};
const FieldDef destination =
    rare(place("to", Optional, "Where the squad goes. A 'move' needs this"));

const auto steps = std::to_array<TableDef>({
    step(name("spawn", Required, "", NameSet::Squads, "Brings a squad in"), spawn_options),
    step(name("ship", Required, "'raider'", NameSet::ShipTypes, "Brings ships in"),
         joined(joined(spawn_options, ship_options),
                {rare(name("join", Optional, "", NameSet::Squads, "The squad that they join"))})),
    step(shown_as("size %.0f",
                  {"rock", Integer, Required, "3", "Brings in rocks of this size", {1, 4}}),
         spawn_options),
    step(name("pickup", Required, "'repair'", NameSet::Pickups, "Brings power-ups in"),
         spawn_options),
    step(name("order", Required, "'attack'", NameSet::Orders, "Gives a squad an order"),
         {name("squad", Required, "", NameSet::Squads, "The squad that gets the order"),
          only_if(takes_destination, destination), rare(delay)}),
    step(name("retreat", Required, "", NameSet::Squads, "Orders a squad to retreat"),
         {destination, rare(delay)}),
    step({"flank",
          Names,
          Required,
          "",
          "Puts one squad ahead, and one behind",
          {2, 2},
          NameSet::Squads},
         {rare({"distance", Number, Defaulted, "520", "How far from the player", {100, 5000}})}),
    step({"set",
          Text,
          Required,
          "'sprung'",
          "Makes a fact true, for conditions to test",
          {1, 100},
          NameSet::Flags}),
    step(name("unset", Required, "", NameSet::Flags, "Makes a fact false")),
    step(name("open", Required, "", NameSet::Doors, "Opens a door")),
    step(name("close", Required, "", NameSet::Doors, "Closes a door")),
    step({"bark", Text, Required, "'Intruder!'", "Says a line on the radio", {1, 100}}),
    step({"prompt",
          Text,
          Required,
          "'Press {fire} to fire'",
          "Shows an instruction until the next prompt",
          {0, 100}}),
    step({"upgrade",
          Integer,
          Required,
          "1",
          "Gives each player this many choices of upgrade",
          {1, 9}}),
    step(name("run", Required, "", NameSet::Scripts, "Starts a script")),
    step(name("arm", Required, "", NameSet::Triggers, "Arms a trigger")),
    {{required(wait), rare(until)}},
    {{required(until), rare(wait)}},
});

FieldDef step_list(std::string_view key) {
    return {key, Steps, Required, "[]", "The steps run in order", {1, 200}};
}

const TableDef trigger{{
    own_name(NameSet::Triggers, "'trigger'"),
    only_if(has_no_zone,
            rare({"line", Places, Optional, "", "A tripwire that the player must cross", {2, 2}})),
    only_if(has_no_line,
            rare(place("zone", Optional, "The centre of a circle that the player must enter"))),
    only_if(has_zone, {"radius", Number, Defaulted, "150", "The zone's radius", {1, 5000}}),
    condition("when", "The trigger fires only while this is true"),
    seconds("after", Defaulted, "0", "The least seconds since the trigger was armed", {0, 86400}),
    rare(seconds("every", Optional, "10", "The trigger repeats, at least this many seconds apart",
                 {0, 86400})),
    rare(name("squad", Optional, "", NameSet::Squads,
              "The squad whose 'strength' the condition tests")),
    {"armed", Boolean, Defaulted, "true", "If not, the trigger waits for an 'arm' step"},
    step_list("do"),
}};
const TableDef script{
    {own_name(NameSet::Scripts, "'script'"),
     {"loop", Boolean, Defaulted, "false", "The script starts again when it ends"},
     step_list("steps")}};

// The level itself.

const TableDef loadout{{
    name("ship", Defaulted, "'player'", NameSet::PlayerHulls, "The player's hull"),
    {"upgrades", Names, Optional, "", "Fitted from the start", {1, 500}, NameSet::Upgrades},
    rare({"lives", Integer, Optional, "3", "Replaces the player's lives", {1, 99}}),
    rare({"damage", Integer, Defaulted, "0", "The hits that the hull is missing", {0, 10000}}),
    rare(
        name("formation", Defaulted, "'wedge'", NameSet::DroneFormations, "The drones' formation")),
}};

const TableDef level{{
    text("name", 120, "The level's title. Without it, the file's name"),
    text("hint", 100, "A line of advice for the player"),
    {"size", Pair, Defaulted, "[1920, 1080]", "The arena's width and height", {200, 100000}},
    name("wrap", Defaulted, "'both'", NameSet::Wraps,
         "The axes that wrap. An edge that does not wrap is a wall"),
    name("backdrop", Optional, "", NameSet::Backdrops, "The background"),
    name("objective", Defaulted, "'clear'", NameSet::Objectives, "How the level is won"),
    only_if(has_target, name("target", Required, "'depot'", NameSet::ShipTypes,
                             "The type of ship to raid or to escort")),
    only_if(
        has_quota,
        {"quota", Integer, Defaulted, "1", "How many targets or relays win the level", {1, 1000}}),
    seconds("time_limit", Optional, "120", "The level ends at this time", {0.01f, 86400}),
    {"clear_rocks", Boolean, Defaulted, "true", "If not, only enemy ships hold up a wave or a win"},
    {"enemy_rank", Integer, Defaulted, "0", "Makes every enemy tougher and quicker", {0, 12}},
    {"needs", Names, Optional, "", "The mods that the level needs", {1, 32}, NameSet::Mods},
    rare(text("act", 24, "The heading under which a campaign lists the level")),
    rare(text("about", 200, "A description of the level")),
    rare(text("technique", 40, "The heading under which the gallery lists the level")),
    rare({"overlays",
          Names,
          Optional,
          "",
          "The overlays that the gallery shows",
          {1, overlay_layers.size()},
          NameSet::Overlays}),
    rare({"extended_by_mods", Boolean, Defaulted, "false",
          "Each mod's endless.toml is merged into the level"}),
    rare({"swap_sides", Boolean, Defaulted, "false",
          "On even seeds, ships start rotated by half a turn"}),
    only_if(has_no_player, rare({"force_result", Boolean, Optional, "true",
                                 "A safe zone and a tie-break give the fight a winner"})),
    tables("loadout", loadout, 2, "What a player starts with"),
    tables("wave", wave, 200, "A group that arrives later"),
    section("repeat", repeat, "Makes the last waves loop"),
    section("stock", stock, "A starting population, placed at random by the seed"),
    tables("tactic", tactic, 200, "A group that the director may send"),
    tables("wall", wall, 500, "Stops ships, rocks, shots and sight"),
    tables("hulk", hulk, 64, "A walled enclosure. With no gate, it is solid"),
    tables("gate", gate, 64, "A gap in a wall"),
    tables("door", door, 64, "A gate that script steps open and close"),
    tables("current", current, 64, "A one-way stream"),
    tables("nebula", nebula, 64, "A cloud that blocks enemies' sight"),
    tables("beacon", beacon, 64, "A named place, for patrols and scripts"),
    section("player", player, "Where the player starts"),
    section("rival", rival, "The second player's start, which makes the level a duel"),
    only_if(has_goal, section("goal", goal, "The destination that wins the level")),
    tables("ship", ship, 5000, "A ship that is there from the start"),
    tables("squad", squad, 500, "Ships that fly and fight together"),
    tables("rock", rock, 5000, "Breaks into smaller rocks when it is shot"),
    tables("pickup", pickup, 5000, "A power-up that is there from the start"),
    tables("trigger", trigger, 200,
           "Runs its steps when its place, time and condition are all met"),
    tables("script", script, 200, "Steps that a 'run' step starts"),
}};

}  // namespace
}  // namespace schema

const TableDef& level_table() { return schema::level; }

std::span<const TableDef> step_tables() { return schema::steps; }

}  // namespace toroids::editor
