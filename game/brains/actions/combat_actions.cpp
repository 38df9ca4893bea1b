// Basic combat actions: approaching, circling, shooting and fleeing.
#include <array>

#include "brains/actions/action_def.hpp"
#include "brains/actions/patrol.hpp"
#include "brains/actions/travel.hpp"
#include "toroids/ai/steering/blending.hpp"

namespace toroids::actions {
namespace {

using ai::Tone;

// Uses `direct_steering` while the target is close and in line of sight. Otherwise the ship travels
// to the target with pathfinding.
void steer_near_target(const ActionContext& agent, const Mover& target, Vec2 direct_steering,
                       const ActionSettings& settings, Intent& intent) {
    const bool is_close =
        agent.space.distance(agent.ship.body.at, target.at) < 1.5f * settings.range;
    if (is_close && agent.has_clear_shot(target)) {
        intent.steering = direct_steering;
    } else {
        travel(agent, target.at, direct_steering, agent.limits(settings.speed), intent);
    }
    focus_on(agent, target, intent);
}

// Closes to `range` from the target, and matches its velocity.
void approach(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const auto target = agent.target();
    if (!target) return;
    const Vec2 from_target = unit(agent.space.displacement(target->at, agent.ship.body.at), {1, 0});
    const Mover destination{agent.space.moved(target->at, from_target * settings.range),
                            target->velocity};
    steer_near_target(
        agent, *target,
        ai::arrive(agent.space, agent.self(), destination, agent.limits(settings.speed)), settings,
        intent);
}

// An attack run: flies straight at the target's predicted position, without slowing.
void run(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    constexpr float lead_seconds = 1;
    const auto target = agent.target();
    if (!target) {
        wander(agent, settings, intent);
        return;
    }
    const Vec2 lead = agent.level_map.terrain().reach({target->at, target->velocity * lead_seconds},
                                                      target->radius);
    const Point predicted = agent.space.moved(target->at, lead);
    const ai::Limits limits = agent.limits(settings.speed);
    travel(agent, predicted, ai::seek(agent.space, agent.self(), predicted, limits), limits,
           intent);
    focus_on(agent, *target, intent);
}

// Carries straight on after an attack run, turning only for walls and opposing currents.
void run_on(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const ai::Limits limits = agent.limits(settings.speed);
    const Angle course = clear_course(agent.level_map, agent.self(), agent.ship.body.angle,
                                      limits.speed + agent.type.handling.motor.turn_radius);
    intent.steering =
        (direction(course) * limits.speed - agent.ship.body.velocity) / limits.response;
}

// Evades the enemy, weaving from side to side.
void flee(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const auto enemy = agent.enemy();
    if (!enemy) return;
    // A ship that fled in a straight line would be an easy shot.
    constexpr float weave_weight = 0.6f;
    const ai::Limits limits = agent.limits(settings.speed);
    const Vec2 away = ai::evade(agent.space, agent.self(), *enemy, limits, 1);
    const Vec2 course = unit(agent.space.displacement(enemy->at, agent.ship.body.at), {1, 0});
    const Vec2 sideways =
        right_of(course) *
        (limits.acceleration *
         ai::portable::sin(3 * to_seconds(agent.now) + static_cast<float>(agent.ship.id)));
    intent.steering =
        ai::blend_weighted({{away, 1}, {sideways, weave_weight}}, limits.acceleration);
    intent.focus = enemy;
    if (agent.type.handling.motor.can_strafe()) intent.facing = angle_of(course);
}

// Proposes a reload, which is always possible and costs the weapon's reload time.
std::optional<ActionTargetProposal> propose_reload(const ActionContext& agent,
                                                   const ActionSettings& /*settings*/) {
    return ActionTargetProposal{{}, to_seconds(agent.type.weapon.reload)};
}

// Reloads while holding the ship's post or formation slot. A ship with neither flees meanwhile.
void reload(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    if (agent.has_post()) {
        obey(agent, {}, intent);
    } else {
        (agent.in_formation() ? keep_station : flee)(agent, settings, intent);
    }
    intent.waiting = true;
    intent.ability = ShipAbility::Reload;
}

// Holds still during the wind-up, and then coasts wherever the lunge carries the ship.
void lunge(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    if (agent.ship.gun.is_attacking()) {
        shoot(agent, settings, intent);
        intent.steering = ai::match_velocity(agent.self(), {}, agent.limits(1));
    } else {
        intent.facing = angle_of(agent.ship.body.velocity);
        intent.steering_locked = intent.engaging = true;
    }
}

// Fires at an enemy that is ahead, within `range` and in line of sight. It does not steer.
void bomb(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    constexpr Angle cone_half_angle = degrees(50);
    const auto enemy = agent.enemy();
    const Vec2 offset = enemy ? agent.space.displacement(agent.ship.body.at, enemy->at) : Vec2{};
    const bool on_target = enemy && length(offset) < settings.range &&
                           within_angle(offset, agent.ship.body.angle, cone_half_angle) &&
                           agent.has_clear_shot(*enemy);
    intent.fire = on_target || agent.ship.gun.is_attacking();
    // A bomber cannot stop to wait for an attack token, so it asks for one during its approach.
    intent.engaging = intent.fire || (enemy && length(offset) < 2.5f * settings.range &&
                                      within_angle(offset, agent.ship.body.angle, cone_half_angle));
    if (enemy) intent.aim = angle_of(offset);
    if (enemy)
        agent.debug.cone(layers::aim, on_target ? Tone::Strong : Tone::Faint, agent.ship.body.at,
                         direction(agent.ship.body.angle) * settings.range, cone_half_angle);
}

constexpr auto combat_action_rows = std::to_array<ShipActionCallbacks>({
    {.name = "approach", .settings = {"speed", "range"}, .update = approach},
    {.name = "circle", .settings = {"speed", "range", "clockwise"}, .update = circle},
    {.name = "run", .settings = {"speed"}, .update = run},
    {.name = "run_on", .settings = {"speed"}, .update = run_on},
    {.name = "flee", .settings = {"speed"}, .update = flee},
    {.name = "reload", .settings = {"speed"}, .update = reload, .propose = propose_reload},
    {.name = "shoot", .update = shoot},
    {.name = "bracket", .update = bracket},
    {.name = "lunge", .update = lunge},
    {.name = "bomb", .settings = {"range"}, .update = bomb},
});

}  // namespace

void circle(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    // Without an attack token the ship keeps farther out, so the player can tell who will attack.
    constexpr float no_token_range_scale = 1.3f;
    const auto target = agent.target();
    if (!target) return;
    const float radius = settings.range * (agent.may_attack ? 1 : no_token_range_scale);
    if (agent.type.handling.motor.is_car()) {
        // A car-like ship cannot strafe, so it steers for a point farther along the circle.
        constexpr Angle lead_angle = degrees(55);
        const Vec2 from_target =
            unit(agent.space.displacement(target->at, agent.ship.body.at), {1, 0});
        const Angle signed_lead_angle =
            cross(from_target, direction(agent.ship.body.angle)) < 0 ? -lead_angle : lead_angle;
        const Vec2 offset = agent.level_map.terrain().reach(
            {target->at, rotated(from_target, signed_lead_angle) * settings.range},
            agent.self().radius);
        travel(agent, agent.space.moved(target->at, offset), {}, agent.limits(settings.speed),
               intent);
        focus_on(agent, *target, intent);
        return;
    }
    steer_near_target(agent, *target,
                      ai::orbit(agent.space, agent.self(), *target, radius, settings.clockwise,
                                agent.limits(settings.speed)),
                      settings, intent);
}

std::span<const ShipActionCallbacks> combat_actions() { return combat_action_rows; }

}  // namespace toroids::actions
