// A level's objective, and whether the rest of the level makes it possible.
#include <algorithm>

#include "content/level_reader.hpp"

namespace toroids {
namespace {

void check_raid(const Node& objective, const Content& content) {
    if (std::ranges::count(cast_of(content), content.level.target) == 0)
        objective.fail("nothing brings this raid's 'target'; place one, or add it to a [[wave]]");
}

void check_escort(const Node& objective, const Level& level) {
    const auto is_ward = [&](const Placed& placed) {
        const auto* ship = std::get_if<ShipOrder>(&placed.what);
        return ship != nullptr && ship->type == level.target && !level.is_hostile(ship->team);
    };
    if (std::ranges::count_if(level.placed, is_ward) != 1)
        objective.fail(
            "an escort needs just one ward; place one [[ship]] of the 'target' type, "
            "on the player's team");
}

// A relay can be spent or left to fade, so there must always be more to come.
void check_relay_hunt(const Node& objective, const Level& level) {
    const auto has_relay = [&](const Wave::Group& group) {
        const auto* squad = std::get_if<SquadPlanId>(&group.what);
        return squad != nullptr && !level.squads[*squad].reserves.empty();
    };
    const auto repeated =
        std::span(level.waves).last(static_cast<std::size_t>(level.repeat->waves));
    if (std::ranges::none_of(repeated, [&](const Wave& wave) {
            return std::ranges::any_of(wave.groups, has_relay);
        }))
        objective.fail(
            "the relays could run out; put a squad with 'reserves' in a wave that repeats");
}

}  // namespace

void read_objective(Table& file, LevelDraft& draft) {
    Level& level = draft.level;
    file.read("objective", level.objective, objective_names);
    if (const Node* limit = file.find("time_limit"))
        level.time_limit = to_ticks(limit->number({0.01f, 86400}));
    const auto refuse_unless = [&](bool is_used, std::string_view key, const std::string& users) {
        if (const Node* node = file.find(key); node != nullptr && !is_used)
            node->key_place.fail("only " + users + " has a '" + std::string(key) +
                                 "'; take it out, or change the 'objective'");
    };
    const bool is_raid = level.objective == Objective::Raid;
    const bool has_target = is_raid || level.objective == Objective::Escort;
    refuse_unless(has_target, "target", "a raid or an escort");
    refuse_unless(is_raid || level.objective == Objective::Relay, "quota",
                  "a raid or a relay hunt");
    if (has_target) level.target = draft.enemy_type(file.get("target"));
    file.read("quota", level.quota, {1, 1000});
    if (level.objective == Objective::Endless || level.objective == Objective::Relay)
        level.repeat.emplace();
}

void check_objective(const Node& root, const Content& content) {
    const Level& level = content.level;
    const Node* objective = root.peek("objective");
    if (!objective) return;
    if (level.repeat && level.waves.empty())
        objective->fail("this level needs something to repeat; add a [[wave]]");
    const bool needs_goal =
        level.objective == Objective::Reach || level.objective == Objective::Escort;
    if (needs_goal && !(level.chart.goal && level.player))
        objective->fail("this objective needs a [player] and a [goal]; add what is missing");
    if ((level.target || level.objective == Objective::Relay) && !level.player)
        objective->fail("this objective needs a [player]; add one");
    if (level.objective == Objective::Raid) check_raid(*objective, content);
    if (level.objective == Objective::Escort) check_escort(*objective, level);
    if (level.objective == Objective::Relay) check_relay_hunt(*objective, level);
}

}  // namespace toroids
