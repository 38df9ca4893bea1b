#include "sim/modes/objectives.hpp"

#include <algorithm>

#include "content/levels/script_reachability.hpp"
#include "sim/combat/relays.hpp"
#include "sim/spawning/squad_spawning.hpp"

namespace toroids {
namespace {

bool is_raid_target(const LevelDef& level, const Ship& ship) {
    return level.objective.counts_target_kills && ship.type == level.target &&
           level.is_hostile(ship.team);
}

// Returns the position of the event if it counts towards the quota.
std::optional<Point> quota_progress_position(const World& world, const LevelDef& level,
                                             const Event& event) {
    if (const auto* kill = std::get_if<event::ShipDestroyed>(&event);
        kill != nullptr && is_raid_target(level, kill->wreck))
        return kill->wreck.body.at;
    const auto* relay = std::get_if<event::RelayChanged>(&event);
    if (!level.objective.counts_relays || relay == nullptr ||
        (relay->what != event::RelayChanged::Kind::Stolen &&
         relay->what != event::RelayChanged::Kind::Destroyed))
        return std::nullopt;
    const SquadState* squad = find_by_id(world.squads, relay->squad);
    const bool was_hostile = squad == nullptr || level.is_hostile(level.squads[squad->def_id].team);
    return was_hostile ? std::optional(relay->at) : std::nullopt;
}

// A ship up to `margin` outside the goal's radius still counts as inside.
bool is_in_goal(const World& world, const LevelDef& level, const Ship& ship, float margin = 0) {
    return is_goal_open(world, level) &&
           world.space.distance(ship.body.at, world.level_map->goal->centre) <
               world.level_map->goal->radius + margin;
}

ScriptAnalysisStartState reachability_start_of(const World& world, const LevelDef& level) {
    const LevelScriptingState& scripting = world.scripting;
    ScriptAnalysisStartState state{.waves_started = world.progress.waves_started,
                                   .scripts = scripting.scripts,
                                   .facts = scripting.facts};
    for (const ai::TriggerState& trigger : scripting.triggers)
        state.armed.push_back(trigger.armed.has_value());
    for (const Rock& rock : world.rocks) state.present.push_back({RockSpawn{rock.size}});
    for (const Ship& ship : world.ships) {
        if (!ship.mount) state.present.push_back({ShipSpawn{ship.type, ship.team}});
    }
    for (const PendingSpawn& spawn : world.pending_spawns) {
        if (const auto* def = std::get_if<SpawnDef>(&spawn.what)) state.present.push_back({*def});
    }
    const SquadSizes sizes(world);
    for (const SquadState& squad : world.squads) {
        const SquadDef& squad_def = level.squads[squad.def_id];
        if (squad.relay.state == SquadRadioRelay::RelayPossession::Lost ||
            squad.relay.state == SquadRadioRelay::RelayPossession::Spent ||
            sizes.strength(squad) == 0)
            continue;
        for (const ShipTypeId type : squad_def.reserves)
            state.present.push_back({ShipSpawn{type, squad_def.team}});
    }
    return state;
}

// A level becomes unwinnable when, for example, a raid's last target warps out, or an enemy that
// had to be destroyed to open the goal does. The analysis reads the whole level, so it runs only
// once per second.
bool has_become_unwinnable(const World& world, const GameContent& content) {
    const LevelDef& level = content.level;
    const bool can_become_unwinnable =
        level.objective.counts_target_kills || !level.scripting.goal_condition.text().empty();
    return can_become_unwinnable && level.starts_winnable &&
           world.now.count % ticks_per_second == 0 &&
           !ScriptReachabilityAnalysis(content, reachability_start_of(world, level),
                                       ConditionHandling::Evaluated)
                .can_meet_objective();
}

}  // namespace

bool is_goal_open(const World& world, const LevelDef& level) {
    return world.level_map->goal && level.scripting.goal_condition.holds(world.scripting.facts);
}

bool is_objective_target(const World& world, const LevelDef& level, const Ship& ship) {
    if (level.objective.counts_relays)
        return level.is_hostile(ship.team) && relay_carried_by(world, ship) != nullptr;
    const Ship* carrier = ship.mount ? find_by_id(world.ships, ship.mount->carrier) : nullptr;
    return is_raid_target(level, carrier ? *carrier : ship);
}

const Ship* escortee_of(const World& world, const LevelDef& level) {
    if (!level.objective.protects_target) return nullptr;
    const auto found = std::ranges::find_if(world.ships, [&](const Ship& ship) {
        return ship.type == level.target && !level.is_hostile(ship.team);
    });
    return found != world.ships.end() ? &*found : nullptr;
}

void update_quota_progress(const StepContext& context) {
    LevelProgress& progress = context.world.progress;
    if (progress.outcome) return;
    SmallVector<Point, 4> places;
    for (const Event& event : context.events) {
        if (const auto at = quota_progress_position(context.world, context.content.level, event))
            places.push_back(*at);
    }
    if (!places.empty()) progress.last_milestone = context.world.now;
    for (const Point at : places) context.emit(event::ObjectiveQuotaAdvanced{at, ++progress.done});
}

std::optional<MatchOutcome> outcome_of_objective(const World& world, const GameContent& content) {
    const LevelDef& level = content.level;
    const Ship* escortee = escortee_of(world, level);
    if (level.objective.protects_target && !escortee) return MatchOutcome::Lost;
    const auto has_arrived = [&](const Ship& ship) {
        return ship.seat && is_in_goal(world, level, ship);
    };
    // A ship ends its route one length short of the last waypoint, so the escorted ship only has to
    // touch the goal.
    const bool is_at_goal = level.objective.has_goal &&
                            (escortee ? is_in_goal(world, level, *escortee,
                                                   type_of(*escortee, content).hull.shape.radius)
                                      : std::ranges::any_of(world.ships, has_arrived));
    if (is_at_goal || (level.objective.has_quota() && world.progress.done >= level.quota))
        return MatchOutcome::Cleared;
    return has_become_unwinnable(world, content) ? std::optional(MatchOutcome::Lost) : std::nullopt;
}

void warp_out_remaining_enemies(const StepContext& context) {
    constexpr std::uint32_t stagger_ticks = 40;  // The departures are spread over this many ticks.
    World& world = context.world;
    const LevelDef& level = context.content.level;
    if (world.progress.outcome != MatchOutcome::Cleared || !level.player) return;
    std::erase_if(world.pending_spawns, std::mem_fn(&PendingSpawn::is_solid));
    for (Ship& ship : world.ships) {
        const auto phase =
            static_cast<std::uint32_t>(world.now.count) + 7 * static_cast<std::uint32_t>(ship.id);
        if (ship.health <= 0 || !level.is_hostile(ship.team) ||
            !is_combatant(ship, context.content) || phase % stagger_ticks != 0)
            continue;
        context.emit(event::ShipLeft{ship});
        ship.health = 0;
    }
}

}  // namespace toroids
