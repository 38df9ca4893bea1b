// Actions that use rocks as cover: hiding, reloading in cover, and popping out to fire.
#include <array>

#include "brains/actions/action_def.hpp"
#include "brains/actions/tactical_positions.hpp"
#include "toroids/ai/tactics/cover.hpp"

namespace toroids::actions {
namespace {

// Proposes `rock`, if there is one, with the flight time to the hiding place behind it.
std::optional<ActionTargetProposal> propose_hiding_place(
    const ActionContext& agent, const std::optional<Sighting<RockId>>& rock,
    ActionExclusionReason if_no_rock = ActionExclusionReason::NoCover) {
    if (!rock) return agent.refuse_tactic(if_no_rock);
    return ActionTargetProposal{rock->id, seconds_to(agent, hiding_place(agent, rock->mover).at)};
}

// Proposes the best cover about `range` from the enemy.
std::optional<ActionTargetProposal> propose_cover(const ActionContext& agent,
                                                  const ActionSettings& settings) {
    return propose_hiding_place(agent, best_cover(agent, settings.range));
}

// Proposes the best cover, with the weapon's reload time as the cost.
std::optional<ActionTargetProposal> propose_covered_reload(const ActionContext& agent,
                                                           const ActionSettings& settings) {
    const auto rock = best_cover(agent, settings.range);
    return rock
               ? std::optional(ActionTargetProposal{rock->id, to_seconds(agent.type.weapon.reload)})
               : agent.refuse_tactic(ActionExclusionReason::NoCover);
}

// Proposes the best cover, if the enemy is well within weapon range and sight range of it.
std::optional<ActionTargetProposal> propose_peek(const ActionContext& agent,
                                                 const ActionSettings& settings) {
    constexpr float reliable_range_share = 0.8f;
    const auto rock = best_cover(agent, settings.range);
    const float max_distance =
        reliable_range_share * std::min(agent.type.weapon.range(), agent.senses.sight.range);
    if (!rock) return agent.refuse_tactic(ActionExclusionReason::NoCover);
    if (agent.space.distance(rock->mover.at, agent.enemy()->at) > max_distance)
        return agent.refuse(ActionExclusionReason::CoverOutOfRange);
    return ActionTargetProposal{rock->id};
}

// Proposes the best rock to throw at the enemy, with the flight time to get behind it.
std::optional<ActionTargetProposal> propose_line_up(const ActionContext& agent,
                                                    const ActionSettings& /*settings*/) {
    return propose_hiding_place(agent, best_rock_to_throw(agent),
                                ActionExclusionReason::NoRockToThrow);
}

// Dashes behind the target rock, and succeeds once the ship is there and has finished firing.
void take_cover(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    // The ship fires on the way only with rounds to spare. It keeps one burst for its plan.
    const WeaponDef& weapon = agent.type.weapon;
    const bool has_spare_ammo =
        weapon.magazine == 0 || weapon.magazine - agent.ship.gun.rounds_spent > weapon.burst;
    if (agent.ship.gun.is_attacking() || (settings.fire && has_spare_ammo && agent.sees_enemy()))
        bracket(agent, settings, intent);
    if (get_behind_rock(agent, sprinting(agent, settings, intent), intent) &&
        !agent.ship.gun.is_attacking())
        intent.status = ai::Status::Success;
}

// Stays behind the target rock.
void hold_cover(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    intent.waiting = get_behind_rock(agent, settings, intent);
}

// Returns true if the enemy can be hurt, and its gun points well away from the ship.
bool is_enemy_off_guard(const AgentContext& agent) {
    constexpr Angle guarded_arc = degrees(20);
    return !agent.is_enemy_invulnerable_for(1) &&
           agent.off_enemy_aim(agent.ship.body.at) > guarded_arc;
}

// Dashes behind the target rock, and returns true once there. Fails if the enemy is by then too far
// away to be surprised.
bool dash_to_striking_distance(const ActionContext& agent, const ActionSettings& settings,
                               Intent& intent) {
    constexpr float max_distance = 560;
    if (!get_behind_rock(agent, sprinting(agent, settings, intent), intent)) return false;
    if (agent.space.distance(agent.ship.body.at, agent.enemy()->at) < max_distance) return true;
    intent.status = ai::Status::Failure;
    return false;
}

// Gets behind the rock to be thrown, and succeeds once the enemy is not placed to shoot it.
void line_up(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    intent.waiting = dash_to_striking_distance(agent, settings, intent);
    if (intent.waiting && is_enemy_off_guard(agent)) intent.status = ai::Status::Success;
}

// Proposes the best cover, but does not bind the step to that rock.
std::optional<ActionTargetProposal> propose_any_cover(const ActionContext& agent,
                                                      const ActionSettings& settings) {
    const auto proposal = propose_cover(agent, settings);
    return proposal ? std::optional(ActionTargetProposal{{}, proposal->seconds}) : std::nullopt;
}

ActionContext with_target(ActionContext agent, RockId rock) {
    agent.invocation.target = rock;
    return agent;
}

// Gets behind the best cover for an ambush. If that is broken, the ship moves on to the next best.
void sneak(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const auto rock = best_cover(agent, settings.range);
    if (!rock) {
        intent.status = ai::Status::Failure;
    } else if (dash_to_striking_distance(with_target(agent, rock->id), settings, intent)) {
        intent.status = ai::Status::Success;
    }
}

// Waits behind the rock that hides the ship. Succeeds once the enemy is within `range` or off its
// guard, or has broken the rock.
void ambush(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const auto rock = own_cover(agent);
    // The ship waits long enough for the player to see that it is lying in wait, but does not sit
    // on in the open.
    const Ticks min_wait{rock ? 54 : 20};
    if (rock) hold_cover(with_target(agent, rock->id), settings, intent);
    if (intent.status == ai::Status::Failure || agent.now - agent.invocation.started_at < min_wait)
        return;
    if (!rock || is_enemy_off_guard(agent) ||
        agent.space.distance(agent.ship.body.at, agent.enemy()->at) < settings.range)
        intent.status = ai::Status::Success;
}

// Reloads while staying behind the target rock.
void reload_in_cover(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    hold_cover(agent, settings, intent);
    intent.ability = ShipAbility::Reload;
}

// Pops out from behind the target rock to fire one burst.
void peek(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const auto rock = agent.believed_position(agent.invocation_target());
    if (!rock || !agent.enemy()) {
        intent.status = ai::Status::Failure;
        return;
    }
    // The ship stays hidden until it has an attack token.
    go_to(agent, agent.may_attack ? peeking_place(agent, *rock) : hiding_place(agent, *rock),
          settings, intent);
    fire_burst(agent, settings, intent);
    intent.engaging = intent.status == ai::Status::Running;
    intent.waiting = !agent.may_attack;
}

constexpr auto cover_action_rows = std::to_array<ShipActionCallbacks>({
    {.name = "take_cover",
     .settings = {"speed", "range", "fire"},
     .update = take_cover,
     .propose = propose_cover},
    {.name = "duck",
     .settings = {"speed", "range"},
     .update = take_cover,
     .propose = without_travel_time<propose_cover>},
    {.name = "hold_cover",
     .settings = {"speed", "range"},
     .update = hold_cover,
     .propose = without_travel_time<propose_cover>},
    {.name = "reload_in_cover",
     .settings = {"speed", "range"},
     .update = reload_in_cover,
     .propose = propose_covered_reload},
    {.name = "peek", .settings = {"speed", "range"}, .update = peek, .propose = propose_peek},
    {.name = "sneak",
     .settings = {"speed", "range"},
     .update = sneak,
     .propose = propose_any_cover},
    {.name = "ambush",
     .settings = {"speed", "range"},
     .update = ambush,
     .propose = without_travel_time<propose_any_cover>},
    {.name = "line_up", .settings = {"speed"}, .update = line_up, .propose = propose_line_up},
});

}  // namespace

bool get_behind_rock(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const auto rock = agent.believed_position(agent.invocation_target());
    const auto enemy = agent.enemy();
    if (!rock || !enemy || length(rock->velocity) > 0.75f * agent.type.handling.top_speed) {
        intent.status = ai::Status::Failure;
        return false;
    }
    const Mover self = agent.self();
    const Mover place = hiding_place(agent, *rock);
    const Point next = ai::way_round(agent.space, self.at, place.at, *rock, self.radius + 28);
    go_to(agent, {next, place.velocity}, settings, intent);
    intent.to_go = seconds_to(agent, place.at);
    intent.destination = agent.space.displacement(self.at, place.at);
    focus_on(agent, *enemy, intent);
    return agent.space.distance(self.at, place.at) < std::max(self.radius, rock->radius / 2);
}

std::span<const ShipActionCallbacks> cover_actions() { return cover_action_rows; }

}  // namespace toroids::actions
