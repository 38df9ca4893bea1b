// Defensive actions: dodging, obstacle avoidance, and last-moment use of the shield or hyperspace.
#include <array>

#include "brains/actions/action_def.hpp"
#include "toroids/ai/steering/avoidance.hpp"
#include "toroids/ai/steering/blending.hpp"

namespace toroids::actions {
namespace {

// The gaps, in world units, that a ship tries to leave to hazards, and to walls and allies.
constexpr float elbow_room = 24;
constexpr float friendly_room = 5;

void add(AgentContext::MoverList& hazards, const AgentContext::MoverList& more) {
    for (const Mover& hazard : more) hazards.push_back(hazard);
}

AgentContext::MoverList solids_and(const AgentContext& s, const AgentContext::MoverList& more) {
    AgentContext::MoverList hazards = s.solids();
    add(hazards, more);
    return hazards;
}

// After a dodge, the ship wanders on along its new course, and not back towards the hazard.
void keep_new_course(const ActionContext& s) {
    s.state<ai::Wander>().course = angle_of(s.ship.body.velocity);
}

// Takes the best escape from solid obstacles, shots, bombs and walls, overriding other steering.
void dodge(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const ai::Motor& motor = s.type.handling.motor;
    AgentContext::MoverList hazards = solids_and(s, s.shots());
    add(hazards, s.blasts());
    intent.steering = ai::escape(s.torus, s.self(), s.ship.body.angle, motor, hazards,
                                 s.chart.walls(), {settings.lookahead, elbow_room}, s.debug);
    intent.committed = true;
    if (motor.can_strafe()) intent.face = s.ship.body.angle;
}

// Returns the ability to use just before a hit: the shield if any is left, or else hyperspace.
Ability reflex(const AgentContext& s) {
    constexpr ai::AvoidanceParams imminent{.horizon = 0.15f, .margin = 10};
    const AbilityDefs& abilities = s.type.abilities;
    if (abilities.shield == 0 && abilities.hyperspace == Ticks{}) return Ability::None;
    const bool threatened = s.seconds_to_blast() < imminent.horizon ||
                            ai::first_threat(s.torus, s.self(), solids_and(s, s.shots()), imminent);
    if (s.ship.has(PickupKind::Shield, s.now) || !threatened) return Ability::None;
    return abilities.shield > 0 && !s.ship.shield.exhausted ? Ability::Shield : Ability::Hyperspace;
}

// Blends wall, obstacle and ally avoidance into the steering that earlier actions have set.
void keep_clear(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const ai::Motor& motor = s.type.handling.motor;
    if (intent.committed || motor.is_car()) return;  // The steering pipeline keeps a car safe.

    const Mover self = s.self();
    const float most = motor.forward;
    AgentContext::MoverList hazards = solids_and(s, s.blasts());
    // Only the squad's collector may take the pickup. The ships that screen it steer clear.
    if (const auto& posting = s.briefing.posting; posting && posting->prize && !posting->collects)
        hazards.push_back(*posting->prize);
    const float braking = most / (motor.can_strafe() ? 2.0f : 5.0f);
    const Vec2 off_walls =
        ai::avoid_walls(s.torus, self, s.chart.walls(), friendly_room, braking, most, s.debug);
    const Vec2 swerve =
        ai::avoid(s.torus, self, hazards, {settings.lookahead, elbow_room}, most, s.debug);
    const Vec2 courtesy =
        ai::avoid(s.torus, self, s.allies(), {settings.lookahead / 2, friendly_room}, most / 2);
    intent.steering = ai::blend_by_priority({off_walls, swerve, intent.steering + courtesy}, most);
    // A ship that must turn to thrust cannot keep facing its target while it avoids a wall.
    if (!motor.can_strafe() && off_walls != Vec2{} &&
        length(self.velocity) > s.rules.impacts.wall_speed / 2)
        intent.face.reset();
}

// Avoids obstacles as keep_clear() does, and shields or jumps when a hit is imminent.
void keep_safe(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    if (const Ability ability = reflex(s); ability != Ability::None) intent.ability = ability;
    keep_clear(s, settings, intent);
}

// Acts as keep_safe() does, and also sidesteps shots without interrupting the ship's other actions.
void keep_nimble(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    constexpr ai::AvoidanceParams caution{.horizon = 0.9f, .margin = elbow_room / 2};
    const ai::Motor& motor = s.type.handling.motor;
    // A gadget, or a laser sight, needs a steady ship.
    const bool is_pinned = s.ship.working || (s.type.weapon.laser && s.ship.gun.is_attacking());
    const AgentContext::MoverList shots = s.shots();
    if (!intent.committed && !is_pinned && motor.can_strafe() &&
        ai::first_threat(s.torus, s.self(), shots, caution)) {
        intent.steering = ai::escape(s.torus, s.self(), s.ship.body.angle, motor,
                                     solids_and(s, shots), s.chart.walls(), caution, s.debug);
        intent.committed = true;
    }
    keep_safe(s, settings, intent);
}

// Holds the shield up.
void raise_shield(const ActionContext& /*agent*/, const ActionSettings& /*settings*/,
                  Intent& intent) {
    intent.ability = Ability::Shield;
}

constexpr auto safety_rows = std::to_array<ActionDef>({
    {.name = "dodge", .settings = {"lookahead"}, .update = dodge, .exit = keep_new_course},
    {.name = "raise_shield", .update = raise_shield},
    {.name = "keep_clear", .settings = {"lookahead"}, .update = keep_clear},
    {.name = "keep_safe", .settings = {"lookahead"}, .update = keep_safe},
    {.name = "keep_nimble", .settings = {"lookahead"}, .update = keep_nimble},
});

}  // namespace

std::span<const ActionDef> safety() { return safety_rows; }

}  // namespace toroids::actions
