// Defensive actions: dodging, obstacle avoidance, and last-moment use of the shield or hyperspace.
#include <array>

#include "brains/actions/action_def.hpp"
#include "toroids/ai/steering/avoidance.hpp"
#include "toroids/ai/steering/blending.hpp"

namespace toroids::actions {
namespace {

// The gaps, in world units, that a ship tries to leave to hazards, and to walls and allies.
constexpr float hazard_margin = 24;
constexpr float harmless_margin = 5;

void append_hazards(AgentContext::MoverList& hazards, const AgentContext::MoverList& more) {
    for (const Mover& hazard : more) hazards.push_back(hazard);
}

AgentContext::MoverList solids_plus(const AgentContext& agent,
                                    const AgentContext::MoverList& more) {
    AgentContext::MoverList hazards = agent.obstacles();
    append_hazards(hazards, more);
    return hazards;
}

// After a dodge, the ship wanders on along its new course, and not back towards the hazard.
void keep_new_course(const ActionContext& agent) {
    agent.state<ai::Wander>().course = angle_of(agent.ship.body.velocity);
}

// Takes the best escape from solid obstacles, shots, bombs and walls, overriding other steering.
void dodge(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const ai::Motor& motor = agent.type.handling.motor;
    AgentContext::MoverList hazards = solids_plus(agent, agent.shots());
    append_hazards(hazards, agent.blasts());
    intent.steering =
        ai::escape(agent.space, agent.self(), agent.ship.body.angle, motor, hazards,
                   agent.level_map.walls(), {settings.lookahead, hazard_margin}, agent.debug);
    intent.steering_locked = true;
    if (motor.can_strafe()) intent.facing = agent.ship.body.angle;
}

// Returns the ability to use just before a hit: the shield if any is left, or else hyperspace.
ShipAbility emergency_ability(const AgentContext& agent) {
    ai::AvoidanceParams imminent{.horizon = 0.15f, .margin = 10};
    bool is_exhausted = agent.ship.shield.exhausted;
    if (const auto& human = agent.brain.human) {
        // A person's reaction time is taken out of the warning, so a slow reaction is too late.
        imminent.horizon =
            human->shield_warning - to_seconds(agent.now - agent.percept().sampled_at);
        is_exhausted = agent.percept().own_shield_exhausted;
    }
    const AbilityDefs& abilities = agent.type.abilities;
    if (imminent.horizon <= 0 || (abilities.shield == 0 && abilities.hyperspace == Ticks{}))
        return ShipAbility::None;
    const bool threatened =
        agent.seconds_to_blast() < imminent.horizon ||
        ai::first_threat(agent.space, agent.self(), solids_plus(agent, agent.shots()), imminent);
    if (agent.ship.has_boost(PickupKind::Shield, agent.now) || !threatened)
        return ShipAbility::None;
    return abilities.shield > 0 && !is_exhausted ? ShipAbility::Shield : ShipAbility::Hyperspace;
}

// Blends wall, obstacle and ally avoidance into the steering that earlier actions have set.
void keep_clear(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const ai::Motor& motor = agent.type.handling.motor;
    if (intent.steering_locked || motor.is_car())
        return;  // The steering pipeline keeps a car safe.

    const Mover self = agent.self();
    const float max_acceleration = motor.forward;
    AgentContext::MoverList hazards = solids_plus(agent, agent.blasts());
    // Only the squad's collector may take the pickup. The ships that screen it steer clear.
    if (const auto& role = agent.coordination.squad_role;
        role && role->wanted_pickup && !role->is_collector)
        hazards.push_back(*role->wanted_pickup);
    const float braking = max_acceleration / (motor.can_strafe() ? 2.0f : 5.0f);
    const Vec2 wall_avoidance =
        ai::avoid_walls(agent.space, self, agent.level_map.walls(), harmless_margin, braking,
                        max_acceleration, agent.debug);
    const Vec2 hazard_avoidance =
        ai::avoid(agent.space, self, hazards, {settings.lookahead, hazard_margin}, max_acceleration,
                  agent.debug);
    const Vec2 ally_avoidance =
        ai::avoid(agent.space, self, agent.allies(), {settings.lookahead / 2, harmless_margin},
                  max_acceleration / 2);
    intent.steering = ai::blend_by_priority(
        {wall_avoidance, hazard_avoidance, intent.steering + ally_avoidance}, max_acceleration);
    // A ship that must turn to thrust cannot keep facing its target while it avoids a wall.
    if (!motor.can_strafe() && wall_avoidance != Vec2{} &&
        length(self.velocity) > agent.rules.impacts.wall_speed / 2)
        intent.facing.reset();
}

// Avoids obstacles as keep_clear() does, and shields or jumps when a hit is imminent.
void keep_safe(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    if (const ShipAbility ability = emergency_ability(agent); ability != ShipAbility::None)
        intent.ability = ability;
    keep_clear(agent, settings, intent);
}

// Acts as keep_safe() does, and also sidesteps shots without interrupting the ship's other actions.
void keep_nimble(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    constexpr ai::AvoidanceParams params{.horizon = 0.9f, .margin = hazard_margin / 2};
    const ai::Motor& motor = agent.type.handling.motor;
    // A gadget, or a laser sight, needs a steady ship.
    const bool must_hold_steady =
        agent.ship.gadget_wind_up || (agent.type.weapon.laser && agent.ship.gun.is_attacking());
    const AgentContext::MoverList shots = agent.shots();
    if (!intent.steering_locked && !must_hold_steady && motor.can_strafe() &&
        ai::first_threat(agent.space, agent.self(), shots, params)) {
        intent.steering =
            ai::escape(agent.space, agent.self(), agent.ship.body.angle, motor,
                       solids_plus(agent, shots), agent.level_map.walls(), params, agent.debug);
        intent.steering_locked = true;
    }
    keep_safe(agent, settings, intent);
}

// Returns the direction of the widest gap between the ships, favouring the way that this one flies.
Vec2 breakout_direction(const AgentContext& agent, std::span<const Point> ships) {
    constexpr int directions = 16;
    constexpr float near_distance = 200;
    const Vec2 nose = direction(agent.ship.body.angle);
    const Vec2 easiest = nose / 4 + agent.ship.body.velocity / agent.type.handling.top_speed;
    const auto cost_of = [&](Vec2 course) {
        float cost = -dot(course, easiest);
        for (const Point at : ships) {
            const Vec2 offset = agent.space.displacement(agent.ship.body.at, at);
            cost += std::max(0.0f, dot(course, unit(offset))) * near_distance /
                    std::max(length(offset), near_distance);
        }
        return cost;
    };
    Vec2 best = nose;
    for (int i = 0; i < directions; ++i) {
        const Vec2 course = direction(ai::full_turn * (static_cast<float>(i) / directions));
        if (const float cost = cost_of(course); cost < cost_of(best)) best = course;
    }
    return best;
}

// Counters an enemy manoeuvre. The ship breaks out from between a squad's ships. It backs away
// from a lone ship and fires, which also breaks any rock that this ship is behind. It shields at
// one ship's wind-up, and jumps out of a crossfire.
void counter(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const auto& tell = agent.percept().tell;
    if (!tell) return;
    if (tell->ships.size() > 2) {
        const ai::Limits limits = agent.limits(settings.speed);
        intent.steering = ai::match_velocity(
            agent.self(), breakout_direction(agent, tell->ships) * limits.speed, limits);
    } else {
        shoot(agent, settings, intent);
        intent.steering = direction(agent.ship.body.angle) * -agent.type.handling.motor.reverse;
    }
    if (tell->attackers == 0) return;
    const bool must_jump = tell->attackers > 1 || agent.percept().own_shield_exhausted;
    intent.ability = must_jump && agent.now >= agent.ship.hyperspace_ready_at
                         ? ShipAbility::Hyperspace
                         : ShipAbility::Shield;
}

// Holds the shield up.
void raise_shield(const ActionContext& /*agent*/, const ActionSettings& /*settings*/,
                  Intent& intent) {
    intent.ability = ShipAbility::Shield;
}

constexpr auto evasion_action_rows = std::to_array<ShipActionCallbacks>({
    {.name = "dodge", .settings = {"lookahead"}, .update = dodge, .exit = keep_new_course},
    {.name = "counter", .settings = {"speed"}, .update = counter},
    {.name = "raise_shield", .update = raise_shield},
    {.name = "keep_clear", .settings = {"lookahead"}, .update = keep_clear},
    {.name = "keep_safe", .settings = {"lookahead"}, .update = keep_safe},
    {.name = "keep_nimble", .settings = {"lookahead"}, .update = keep_nimble},
});

}  // namespace

// A gunner leads a target by its velocity of a moment ago, so a weave that reverses about once a
// second makes most shots miss.
void jink(const ActionContext& agent, Intent& intent) {
    constexpr Angle jinking_arc = degrees(35);
    constexpr float danger_range = 760;
    constexpr Ticks leg{70};
    constexpr float weave_weight = 2.5f;
    const auto enemy = agent.enemy();
    if (!enemy || agent.off_enemy_aim(agent.ship.body.at) > jinking_arc) return;
    const Vec2 line = agent.space.displacement(enemy->at, agent.ship.body.at);
    if (length(line) > danger_range || !agent.has_clear_shot(*enemy)) return;
    // The id staggers the ships, so that they do not weave in step.
    const auto phase = static_cast<std::uint32_t>(agent.now.count) +
                       17 * static_cast<std::uint32_t>(agent.ship.id);
    const float max_acceleration = agent.type.handling.motor.forward;
    const Vec2 aside =
        right_of(unit(line)) * (phase / leg.count % 2 == 0 ? max_acceleration : -max_acceleration);
    // The weave does not weaken a push away from the enemy, or the ship would drift into its fire.
    const Vec2 away = unit(line) * std::max(0.0f, dot(intent.steering, unit(line)));
    intent.steering = ai::blend_weighted(
        {{intent.steering - away, 1}, {away + aside, weave_weight}}, max_acceleration);
}

std::span<const ShipActionCallbacks> evasion_actions() { return evasion_action_rows; }

}  // namespace toroids::actions
