// Basic combat actions: approaching, circling, shooting and fleeing.
#include <array>

#include "brains/actions/action_def.hpp"
#include "brains/actions/patrol.hpp"
#include "brains/actions/travel.hpp"
#include "toroids/ai/space/prediction.hpp"
#include "toroids/ai/steering/blending.hpp"

namespace toroids::actions {
namespace {

using ai::Layer;
using ai::Tone;

// Uses `direct_steering` while the target is close and in line of sight. Otherwise the ship travels
// to the target with pathfinding.
void close_with(const ActionContext& s, const Mover& target, Vec2 direct,
                const ActionSettings& settings, Intent& intent) {
    const bool is_close = s.torus.distance(s.ship.body.at, target.at) < 1.5f * settings.range;
    if (is_close && s.has_clear_shot(target)) {
        intent.steering = direct;
    } else {
        travel(s, target.at, direct, s.limits(settings.speed), intent);
    }
    watch(s, target, intent);
}

// Closes to `range` from the target, and matches its velocity.
void approach(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const auto target = s.target();
    if (!target) return;
    const Vec2 back = unit(s.torus.displacement(target->at, s.ship.body.at), {1, 0});
    const Mover station{s.torus.moved(target->at, back * settings.range), target->velocity};
    close_with(s, *target, ai::arrive(s.torus, s.self(), station, s.limits(settings.speed)),
               settings, intent);
}

// An attack run: flies straight at the target's predicted position, without slowing.
void run(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    constexpr float lead_seconds = 1;
    const auto target = s.target();
    if (!target) {
        wander(s, settings, intent);
        return;
    }
    const Vec2 lead =
        s.chart.terrain().reach({target->at, target->velocity * lead_seconds}, target->radius);
    const Point ahead = s.torus.moved(target->at, lead);
    const ai::Limits limits = s.limits(settings.speed);
    travel(s, ahead, ai::seek(s.torus, s.self(), ahead, limits), limits, intent);
    watch(s, *target, intent);
}

// Carries straight on after an attack run, turning only for walls and opposing currents.
void run_on(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const ai::Limits limits = s.limits(settings.speed);
    const Angle course = clear_course(s.chart, s.self(), s.ship.body.angle,
                                      limits.speed + s.type.handling.motor.turn_radius);
    intent.steering = (direction(course) * limits.speed - s.ship.body.velocity) / limits.response;
}

// Evades the enemy, weaving from side to side.
void flee(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const auto enemy = s.enemy();
    if (!enemy) return;
    // A ship that fled in a straight line would be an easy shot.
    constexpr float weave = 0.6f;
    const ai::Limits limits = s.limits(settings.speed);
    const Vec2 away = ai::evade(s.torus, s.self(), *enemy, limits, 1);
    const Vec2 course = unit(s.torus.displacement(enemy->at, s.ship.body.at), {1, 0});
    const Vec2 sideways =
        right_of(course) *
        (limits.acceleration * std::sin(3 * to_seconds(s.now) + static_cast<float>(s.ship.id)));
    intent.steering = ai::blend_weighted({{away, 1}, {sideways, weave}}, limits.acceleration);
    intent.focus = enemy;
    if (s.type.handling.motor.can_strafe()) intent.face = angle_of(course);
}

// Proposes a reload, which is always possible and costs the weapon's reload time.
std::optional<ActionProposal> offer_reload(const ActionContext& s,
                                           const ActionSettings& /*settings*/) {
    return ActionProposal{{}, to_seconds(s.type.weapon.reload)};
}

// Reloads while holding the ship's post or formation slot. A ship with neither flees meanwhile.
void reload(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    if (s.has_post()) {
        obey(s, {}, intent);
    } else {
        (s.in_formation() ? keep_station : flee)(s, settings, intent);
    }
    intent.waiting = true;
    intent.ability = Ability::Reload;
}

// Holds still during the wind-up, and then coasts wherever the lunge carries the ship.
void lunge(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    if (s.ship.gun.is_attacking()) {
        shoot(s, settings, intent);
        intent.steering = ai::match_velocity(s.self(), {}, s.limits(1));
    } else {
        intent.face = angle_of(s.ship.body.velocity);
        intent.committed = intent.engaging = true;
    }
}

// Fires at an enemy that is ahead, within `range` and in line of sight. It does not steer.
void bomb(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    constexpr Angle ahead = degrees(50);
    const auto enemy = s.enemy();
    const Vec2 way = enemy ? s.torus.displacement(s.ship.body.at, enemy->at) : Vec2{};
    const bool on_target = enemy && length(way) < settings.range &&
                           within_angle(way, s.ship.body.angle, ahead) && s.has_clear_shot(*enemy);
    intent.fire = on_target || s.ship.gun.is_attacking();
    // A bomber cannot stop to wait for an attack token, so it asks for one during its approach.
    intent.engaging = intent.fire || (enemy && length(way) < 2.5f * settings.range &&
                                      within_angle(way, s.ship.body.angle, ahead));
    if (enemy) intent.aim = angle_of(way);
    if (enemy)
        s.debug.cone(Layer::Aim, on_target ? Tone::Strong : Tone::Faint, s.ship.body.at,
                     direction(s.ship.body.angle) * settings.range, ahead);
}

constexpr auto fighting_rows = std::to_array<ActionDef>({
    {.name = "approach", .settings = {"speed", "range"}, .update = approach},
    {.name = "circle", .settings = {"speed", "range", "clockwise"}, .update = circle},
    {.name = "run", .settings = {"speed"}, .update = run},
    {.name = "run_on", .settings = {"speed"}, .update = run_on},
    {.name = "flee", .settings = {"speed"}, .update = flee},
    {.name = "reload", .settings = {"speed"}, .update = reload, .offer = offer_reload},
    {.name = "shoot", .update = shoot},
    {.name = "lunge", .update = lunge},
    {.name = "bomb", .settings = {"range"}, .update = bomb},
});

}  // namespace

void circle(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    // Without an attack token the ship keeps farther out, so the player can tell who will attack.
    constexpr float waiting_room = 1.3f;
    const auto target = s.target();
    if (!target) return;
    const float radius = settings.range * (s.may_attack ? 1 : waiting_room);
    if (s.type.handling.motor.is_car()) {
        // A car-like ship cannot strafe, so it steers for a point farther along the circle.
        constexpr Angle ahead = degrees(55);
        const Vec2 out = unit(s.torus.displacement(target->at, s.ship.body.at), {1, 0});
        const Angle round = cross(out, direction(s.ship.body.angle)) < 0 ? -ahead : ahead;
        const Vec2 arm = s.chart.terrain().reach({target->at, rotated(out, round) * settings.range},
                                                 s.self().radius);
        travel(s, s.torus.moved(target->at, arm), {}, s.limits(settings.speed), intent);
        watch(s, *target, intent);
        return;
    }
    close_with(
        s, *target,
        ai::orbit(s.torus, s.self(), *target, radius, settings.clockwise, s.limits(settings.speed)),
        settings, intent);
}

void shoot(const ActionContext& s, const ActionSettings& /*settings*/, Intent& intent) {
    auto target = s.target();
    if (!target) return;
    intent.focus = target;
    const WeaponDef& weapon = s.type.weapon;
    const Vec2 carried = s.ship.body.velocity * weapon.inherit;
    target->velocity -= carried;
    // The intercept search ignores shots that would lap the arena.
    const float horizon = std::min(to_seconds(weapon.life), length(s.torus.size()) / weapon.speed);
    const auto meeting = ai::intercept(s.torus, s.ship.body.at, weapon.speed, *target, horizon);
    const Vec2 line = meeting ? meeting->offset : s.torus.displacement(s.ship.body.at, target->at);
    intent.face = intent.aim = angle_of(line) + s.mind.perception.aim_error;

    const Angle slack = weapon.traverse + Angle{std::atan2(target->radius * 0.7f, length(line))};
    const bool lined_up = abs(turn_between(s.ship.body.angle, *intent.aim)) <= slack;
    const bool can_hit =
        meeting && s.has_clear_shot({s.torus.moved(s.ship.body.at, line), {}, target->radius});
    // Once the wind-up has begun the ship keeps firing, so that the telegraph is never a bluff.
    intent.fire = (can_hit && lined_up) || s.ship.gun.is_attacking();
    // A ship that could not hit does not ask for an attack token, as others are waiting for it.
    intent.engaging = !s.mind.perception.percept.rock && (can_hit || intent.fire);
    if (meeting && s.debug.wants(Layer::Aim)) {
        const Vec2 flight = line + carried * meeting->seconds;
        const Tone tone = s.may_attack ? Tone::Strong : Tone::Faint;
        s.debug.dashes(Layer::Aim, tone, s.ship.body.at, flight);
        s.debug.cross(Layer::Aim, tone, s.torus.moved(s.ship.body.at, flight), 11);
    }
}

std::span<const ActionDef> fighting() { return fighting_rows; }

}  // namespace toroids::actions
