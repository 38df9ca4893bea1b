#include "sim/modes/objectives.hpp"

#include <algorithm>

#include "content/levels/reachability_analysis.hpp"
#include "sim/combat/relays.hpp"
#include "sim/world/squad_state.hpp"

namespace toroids {
namespace {

bool is_target(const LevelDef& level, const Ship& ship) {
    return level.objective.counts_target_kills && ship.type == level.target &&
           level.is_hostile(ship.team);
}

// Returns the position of the event if it counts towards the quota.
std::optional<Point> step_forward(const World& world, const LevelDef& level, const Event& event) {
    if (const auto* kill = std::get_if<event::ShipDestroyed>(&event);
        kill != nullptr && is_target(level, kill->wreck))
        return kill->wreck.body.at;
    const auto* relay = std::get_if<event::RelayChanged>(&event);
    if (!level.objective.counts_relays || relay == nullptr ||
        (relay->what != event::RelayChanged::Kind::Stolen &&
         relay->what != event::RelayChanged::Kind::Destroyed))
        return std::nullopt;
    const SquadState* squad = find_by_id(world.squads, relay->squad);
    const bool was_theirs = squad == nullptr || level.is_hostile(level.squads[squad->plan].team);
    return was_theirs ? std::optional(relay->at) : std::nullopt;
}

// A ship up to `margin` outside the goal's radius still counts as inside.
bool is_in_goal(const World& world, const LevelDef& level, const Ship& ship, float reach = 0) {
    return is_goal_open(world, level) &&
           world.torus.distance(ship.body.at, world.chart->goal->centre) <
               world.chart->goal->radius + reach;
}

ReachabilityStart state_of(const World& world, const LevelDef& level) {
    const ScriptingState& staging = world.staging;
    ReachabilityStart state{.waves_started = world.progress.waves_started,
                            .scripts = staging.scripts,
                            .facts = staging.facts};
    for (const ai::TriggerState& trigger : staging.triggers)
        state.armed.push_back(trigger.armed.has_value());
    for (const Rock& rock : world.rocks) state.present.push_back({RockSpawn{rock.size}});
    for (const Ship& ship : world.ships) {
        if (!ship.mount) state.present.push_back({ShipSpawn{ship.type, ship.team}});
    }
    for (const PendingSpawn& arrival : world.arrivals) {
        if (const auto* order = std::get_if<SpawnDef>(&arrival.what))
            state.present.push_back({*order});
    }
    const SquadSizes sizes(world);
    for (const SquadState& squad : world.squads) {
        const SquadDef& plan = level.squads[squad.plan];
        if (squad.relay.state == SquadRelay::RelayState::Lost ||
            squad.relay.state == SquadRelay::RelayState::Spent || sizes.strength(squad) == 0)
            continue;
        for (const ShipTypeId type : plan.reserves)
            state.present.push_back({ShipSpawn{type, plan.team}});
    }
    return state;
}

// A level becomes unwinnable when, for example, a raid's last target warps out, or an enemy that
// had to be destroyed to open the goal does. The analysis reads the whole level, so it runs only
// once per second.
bool has_become_unwinnable(const World& world, const GameContent& content) {
    const LevelDef& level = content.level;
    const bool can_become_so =
        level.objective.counts_target_kills || !level.encounters.goal_opens.text().empty();
    return can_become_so && level.starts_winnable && world.now.count % ticks_a_second == 0 &&
           !ReachabilityAnalysis(content, state_of(world, level), ConditionMode::Heeded)
                .can_meet_objective();
}

}  // namespace

bool is_goal_open(const World& world, const LevelDef& level) {
    return world.chart->goal && level.encounters.goal_opens.holds(world.staging.facts);
}

bool is_wanted(const World& world, const LevelDef& level, const Ship& ship) {
    if (level.objective.counts_relays)
        return level.is_hostile(ship.team) && relay_on(world, ship) != nullptr;
    const Ship* carrier = ship.mount ? find_by_id(world.ships, ship.mount->carrier) : nullptr;
    return is_target(level, carrier ? *carrier : ship);
}

const Ship* ward_of(const World& world, const LevelDef& level) {
    if (!level.objective.protects_target) return nullptr;
    const auto found = std::ranges::find_if(world.ships, [&](const Ship& ship) {
        return ship.type == level.target && !level.is_hostile(ship.team);
    });
    return found != world.ships.end() ? &*found : nullptr;
}

void count_objectives(const StepContext& stage) {
    LevelProgress& progress = stage.world.progress;
    if (progress.outcome) return;
    SmallVector<Point, 4> places;
    for (const Event& event : stage.events) {
        if (const auto at = step_forward(stage.world, stage.content.level, event))
            places.push_back(*at);
    }
    for (const Point at : places) stage.report(event::QuotaAdvanced{at, ++progress.done});
}

std::optional<MatchOutcome> outcome_of_objective(const World& world, const GameContent& content) {
    const LevelDef& level = content.level;
    const Ship* ward = ward_of(world, level);
    if (level.objective.protects_target && !ward) return MatchOutcome::Lost;
    const auto has_arrived = [&](const Ship& ship) {
        return ship.seat && is_in_goal(world, level, ship);
    };
    // A ship ends its route one length short of the last waypoint, so the escorted ship only has to
    // touch the goal.
    const bool is_at_goal =
        level.objective.has_goal &&
        (ward ? is_in_goal(world, level, *ward, type_of(*ward, content).hull.shape.radius)
              : std::ranges::any_of(world.ships, has_arrived));
    if (is_at_goal || (level.objective.has_quota() && world.progress.done >= level.quota))
        return MatchOutcome::Cleared;
    return has_become_unwinnable(world, content) ? std::optional(MatchOutcome::Lost) : std::nullopt;
}

void rout_the_beaten(const StepContext& stage) {
    constexpr std::uint32_t one_by_one = 40;  // The departures are spread over this many ticks.
    World& world = stage.world;
    const LevelDef& level = stage.content.level;
    if (world.progress.outcome != MatchOutcome::Cleared || !level.player) return;
    std::erase_if(world.arrivals, std::mem_fn(&PendingSpawn::is_solid));
    for (Ship& ship : world.ships) {
        const auto turn =
            static_cast<std::uint32_t>(world.now.count) + 7 * static_cast<std::uint32_t>(ship.id);
        if (ship.health <= 0 || !level.is_hostile(ship.team) ||
            !is_combatant(ship, stage.content) || turn % one_by_one != 0)
            continue;
        stage.report(event::ShipLeft{ship});
        ship.health = 0;
    }
}

}  // namespace toroids
