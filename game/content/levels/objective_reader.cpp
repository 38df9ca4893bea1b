// The table of objectives, with code to read a level's objective and check that it can be met.
#include <fmt/format.h>
#include <algorithm>

#include "content/levels/level_reader.hpp"

namespace toroids {
namespace {

// Counts the raid targets that can spawn. A spawn that can repeat counts as the whole quota.
int count_targets(const GameContent& content) {
    const LevelDef& level = content.level;
    const int enough_for_quota = level.quota;
    int count = 0;
    const auto add = [&](const SpawnDef& def, int times) {
        const auto* ship = std::get_if<ShipSpawn>(&def);
        if (ship != nullptr && ship->type == level.target && level.is_hostile(ship->team))
            count += times;
    };
    for (const PlacedSpawn& placed : level.placed) add(placed.def, 1);
    for (const WaveDef::SpawnGroup& group : level.stock.groups)
        add(group.def, level.stock.renews ? enough_for_quota : group.count);
    for (const WaveDef& wave : level.waves) {
        for (const WaveDef::SpawnGroup& group : wave.groups)
            add(group.def, level.repeat ? enough_for_quota : group.count);
    }
    for (const DirectorTactic& tactic : level.tactics.all()) {
        for (const WaveDef::SpawnGroup& group : tactic.groups) add(group.def, enough_for_quota);
    }
    for (const ai::Script<ScriptAction>& script : level.scripting.scripts.all()) {
        for (const auto& step : script.steps) {
            if (const auto* spawn =
                    std::get_if<script_action::SpawnThings>(step.action ? &*step.action : nullptr))
                add(spawn->def, enough_for_quota);
        }
    }
    return count;
}

// Whether the target type can spawn in a squad, as a turret, or from a launcher.
bool can_target_spawn_indirectly(const GameContent& content) {
    const LevelDef& level = content.level;
    const auto contains_target = [&](const SquadDef& def) {
        return level.is_hostile(def.team) &&
               std::ranges::count(def.ships, level.target) +
                       std::ranges::count(def.reserves, level.target) >
                   0;
    };
    const auto carries_target = [&](ShipTypeId id) {
        const ShipType& type = content.assets.ships[id];
        return type.abilities.launches == level.target ||
               std::ranges::count(type.turrets, *level.target, &TurretMountDef::type) > 0;
    };
    return std::ranges::any_of(level.squads.all(), contains_target) ||
           std::ranges::any_of(ship_types_in_level(content), carries_target);
}

void check_raid(const TomlNode& objective, const GameContent& content) {
    const int count = count_targets(content);
    if (count < content.level.quota && !can_target_spawn_indirectly(content))
        objective.fail(
            fmt::format("this raid has {} of its 'target' on the enemy's side, and a 'quota' of "
                        "{}; place more, or add them to a [[wave]]",
                        count, content.level.quota));
}

void check_escort(const TomlNode& objective, const GameContent& content) {
    const LevelDef& level = content.level;
    const auto is_escortee = [&](const PlacedSpawn& placed) {
        const auto* ship = std::get_if<ShipSpawn>(&placed.def);
        return ship != nullptr && ship->type == level.target && !level.is_hostile(ship->team);
    };
    if (std::ranges::count_if(level.placed, is_escortee) != 1)
        objective.fail(
            "an escort needs just one ward; place one [[ship]] of the 'target' type, "
            "on the player's team");
    const auto route =
        std::get<ShipSpawn>(std::ranges::find_if(level.placed, is_escortee)->def).route;
    const LevelMap& map = level.map;
    if (!route || map.space().distance(map.patrol_routes[index_of(*route)].waypoints.back(),
                                       map.goal->centre) > map.goal->radius / 2)
        objective.fail(
            "the ward would never get there; give it a 'route' that ends in the middle of the "
            "[goal]");
}

// A relay can be used up or can expire, so a repeating wave must supply more.
void check_relay_hunt(const TomlNode& objective, const GameContent& content) {
    const LevelDef& level = content.level;
    const auto has_relay = [&](const WaveDef::SpawnGroup& group) {
        const auto* squad = std::get_if<SquadDefId>(&group.def);
        return squad != nullptr && !level.squads[*squad].reserves.empty() &&
               level.is_hostile(level.squads[*squad].team);
    };
    const auto repeated =
        std::span(level.waves).last(static_cast<std::size_t>(level.repeat->waves));
    if (std::ranges::none_of(repeated, [&](const WaveDef& wave) {
            return std::ranges::any_of(wave.groups, has_relay);
        }))
        objective.fail(
            "the relays could run out; put an enemy squad with 'reserves' in a wave that repeats");
}

const std::string& target_name(const GameContent& content) {
    return content.assets.ships.name(*content.level.target);
}

std::string describe_waves(const GameContent& content) {
    const LevelDef& level = content.level;
    return fmt::format("{} {} wave{}", level.objective.must_clear_rocks ? "Clear" : "Beat",
                       level.waves.size(), level.waves.size() == 1 ? "" : "s");
}

std::string describe_raid(const GameContent& content) {
    if (content.assets.ships[*content.level.target].hull.boss) return "Boss";
    return fmt::format("Raid {} {}s", content.level.quota, target_name(content));
}

constexpr auto objective_defs = std::to_array<ObjectiveDef>({
    {.name = "clear",
     .is_won_by_clearing = true,
     .needs_threats_in_reach = true,
     .describe = describe_waves},
    {.name = "survive",
     .is_won_by_waiting = true,
     .describe = [](const GameContent&) { return std::string("Survive"); }},
    {.name = "endless",
     .repeats_waves = true,
     .needs_threats_in_reach = true,
     .describe = describe_waves},
    {.name = "reach",
     .has_goal = true,
     .describe = [](const GameContent&) { return std::string("Reach the exit"); }},
    {.name = "escort",
     .has_goal = true,
     .protects_target = true,
     .describe = [](const GameContent& content) { return "Escort the " + target_name(content); },
     .check = check_escort},
    {.name = "raid",
     .counts_target_kills = true,
     .needs_threats_in_reach = true,
     .describe = describe_raid,
     .check = check_raid},
    {.name = "relay",
     .counts_relays = true,
     .repeats_waves = true,
     .describe =
         [](const GameContent& content) {
             return fmt::format("Take {} relays", content.level.quota);
         },
     .check = check_relay_hunt},
    {.name = "duel",
     .must_clear_rocks = false,
     .has_rival = true,
     .describe = [](const GameContent&) { return std::string("Duel"); }},
});

}  // namespace

std::span<const ObjectiveDef> all_objectives() { return objective_defs; }

void read_objective(TableReader& file, LevelBeingRead& draft) {
    LevelDef& level = draft.level;
    const TomlNode* name = file.find("objective");
    const bool has_rival = file.find("rival") != nullptr;
    level.objective = has_rival ? objective_defs.back() : objective_defs.front();
    if (name) {
        level.objective = objective_defs.at(name->choice("objective", names_of(objective_defs)));
        if (level.objective.has_rival != has_rival)
            name->fail(has_rival ? "a level that has a [rival] is a duel; take out 'objective'"
                                 : "a duel needs a [player] and a [rival]; add what is missing");
    }
    file.read("clear_rocks", level.objective.must_clear_rocks);
    if (const TomlNode* limit = file.find("time_limit"))
        level.time_limit = to_ticks(limit->number({0.01f, 86400}));
    const auto reject_unless = [&](bool is_used, std::string_view key, const std::string& users) {
        if (const TomlNode* node = file.find(key); node != nullptr && !is_used)
            node->key_location.fail("only " + users + " has a '" + std::string(key) +
                                    "'; take it out, or change the 'objective'");
    };
    const bool has_target = level.objective.counts_target_kills || level.objective.protects_target;
    reject_unless(has_target, "target", "a raid or an escort");
    reject_unless(level.objective.has_quota(), "quota", "a raid or a relay hunt");
    if (has_target) level.target = draft.read_npc_type(file.get("target"));
    file.read("quota", level.quota, {1, 1000});
    if (level.objective.repeats_waves) level.repeat.emplace();
}

void check_objective(const TomlNode& root, const GameContent& content) {
    const LevelDef& level = content.level;
    const TomlNode* objective = root.peek("objective");
    if (!objective) return;
    if (level.repeat && level.waves.empty())
        objective->fail("this level needs something to repeat; add a [[wave]]");
    if (level.objective.has_goal && !(level.map.goal && level.player))
        objective->fail("this objective needs a [player] and a [goal]; add what is missing");
    if ((level.target || level.objective.has_quota()) && !level.player)
        objective->fail("this objective needs a [player]; add one");
    if (level.objective.check) level.objective.check(*objective, content);
}

}  // namespace toroids
