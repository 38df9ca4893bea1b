#include "brains/actions.hpp"

#include <array>

#include "toroids/ai/space/prediction.hpp"
#include "toroids/ai/steering/avoidance.hpp"
#include "toroids/ai/steering/blending.hpp"

namespace toroids {
namespace {

using ai::Layer;
using ai::Tone;

// The gap, in units, that a ship tries to leave between itself and anything solid.
constexpr float elbow_room = 24;
constexpr float lead_seconds = 3;

void stop(const Situation& s, const ActionSettings& /*settings*/, Intent& intent) {
    intent.steering = ai::match_velocity(s.self(), {}, s.limits(1));
}

void scan(const Situation& s, const ActionSettings& settings, Intent& intent) {
    stop(s, settings, intent);
    intent.face = s.ship.body.angle + degrees(90);
}

// After a dodge, go on the way it ended up, and not back towards what it dodged.
void keep_new_course(const Situation& s) { s.mind.wander.course = angle_of(s.ship.body.velocity); }

void start_wandering(const Situation& s) { s.mind.wander = {.course = s.ship.body.angle}; }

void wander(const Situation& s, const ActionSettings& settings, Intent& intent) {
    constexpr Angle tightest_turn = degrees(50);
    intent.steering = ai::wander(s.self(), s.mind.wander, tightest_turn, tick_seconds,
                                 s.mind.random, s.limits(settings.speed));
    if (s.type.handling.motor.can_strafe()) intent.face = s.mind.wander.course;
}

// A ship with side thrusters can watch where it is going while it corrects its course.
void watch(const Situation& s, const Mover& thing, Intent& intent) {
    intent.focus = thing;
    if (!intent.face && s.type.handling.motor.can_strafe())
        intent.face = s.torus.bearing(s.ship.body.at, thing.at);
}

void collect(const Situation& s, const ActionSettings& settings, Intent& intent) {
    const auto pickup = s.pickup();
    if (!pickup) return;
    // Slow down enough to make the last turn, but fly through: there is no need to stop on it.
    ai::Limits limits = s.limits(settings.speed);
    limits.speed = std::min(limits.speed, length(pickup->velocity) + 90 +
                                              s.torus.distance(s.ship.body.at, pickup->at) / 2);
    intent.steering = ai::pursue(s.torus, s.self(), *pickup, limits, lead_seconds);
    watch(s, *pickup, intent);
}

void approach(const Situation& s, const ActionSettings& settings, Intent& intent) {
    const auto target = s.target();
    if (!target) return;
    const Vec2 back = unit(s.torus.displacement(target->at, s.ship.body.at), {1, 0});
    const Mover station{s.torus.moved(target->at, back * settings.range), target->velocity};
    intent.steering = ai::arrive(s.torus, s.self(), station, s.limits(settings.speed));
    watch(s, *target, intent);
}

void circle(const Situation& s, const ActionSettings& settings, Intent& intent) {
    // Without a token it hangs back, so the player can tell who is about to attack.
    constexpr float waiting_room = 1.3f;
    const auto target = s.target();
    if (!target) return;
    const float radius = settings.range * (s.may_attack ? 1 : waiting_room);
    intent.steering =
        ai::orbit(s.torus, s.self(), *target, radius, settings.clockwise, s.limits(settings.speed));
    watch(s, *target, intent);
}

void flee(const Situation& s, const ActionSettings& settings, Intent& intent) {
    const auto enemy = s.enemy();
    if (!enemy) return;
    // Straight away would be an easy shot, so it weaves.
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

void reload(const Situation& s, const ActionSettings& settings, Intent& intent) {
    flee(s, settings, intent);
    intent.ability = Ability::Reload;
}

void shoot(const Situation& s, const ActionSettings& /*settings*/, Intent& intent) {
    auto target = s.target();
    if (!target) return;
    intent.focus = target;
    intent.engaging = !s.mind.percept.rock;
    const Weapon& weapon = s.type.weapon;
    const Vec2 carried = s.ship.body.velocity * weapon.inherit;
    target->velocity -= carried;
    // A shot that would lap the arena is not worth working out.
    const float horizon = std::min(to_seconds(weapon.life), length(s.torus.size()) / weapon.speed);
    const auto meeting = ai::intercept(s.torus, s.ship.body.at, weapon.speed, *target, horizon);
    const Vec2 line = meeting ? meeting->offset : s.torus.displacement(s.ship.body.at, target->at);
    intent.face = intent.aim = angle_of(line) + s.mind.aim_error;

    const Angle slack = weapon.traverse + Angle{std::atan2(target->radius * 0.7f, length(line))};
    const bool lined_up = abs(turn_between(s.ship.body.angle, *intent.aim)) <= slack;
    // Once it has begun to wind up it keeps the trigger down, so that the tell is not a bluff.
    intent.fire = (meeting && lined_up) || s.ship.gun.is_attacking();
    if (meeting && s.debug.wants(Layer::Aim)) {
        const Vec2 flight = line + carried * meeting->seconds;
        const Tone tone = s.may_attack ? Tone::Strong : Tone::Faint;
        s.debug.dashes(Layer::Aim, tone, s.ship.body.at, flight);
        s.debug.cross(Layer::Aim, tone, s.torus.moved(s.ship.body.at, flight), 11);
    }
}

Situation::Hazards solids_and_shots(const Situation& s) {
    Situation::Hazards hazards = s.solids();
    for (const Mover& shot : s.shots()) hazards.push_back(shot);
    return hazards;
}

void dodge(const Situation& s, const ActionSettings& settings, Intent& intent) {
    const ai::Motor& motor = s.type.handling.motor;
    intent.steering = ai::escape(s.torus, s.self(), s.ship.body.angle, motor, solids_and_shots(s),
                                 {}, {settings.lookahead, elbow_room}, s.debug);
    intent.escaping = true;
    if (motor.can_strafe()) intent.face = s.ship.body.angle;
}

// The last resort before a hit: the shield if there is any left, and otherwise hyperspace.
Ability reflex(const Situation& s) {
    constexpr ai::Caution imminent{.horizon = 0.15f, .margin = 10};
    const Abilities& abilities = s.type.abilities;
    if (abilities.shield == 0 && abilities.hyperspace == Ticks{}) return Ability::None;
    if (s.ship.has(Item::Shield, s.now) ||
        !ai::first_threat(s.torus, s.self(), solids_and_shots(s), imminent))
        return Ability::None;
    return abilities.shield > 0 && !s.ship.shield.exhausted ? Ability::Shield : Ability::Hyperspace;
}

void keep_safe(const Situation& s, const ActionSettings& settings, Intent& intent) {
    if (const Ability ability = reflex(s); ability != Ability::None) intent.ability = ability;
    if (intent.escaping) return;
    const float most = s.type.handling.motor.forward;
    const Vec2 swerve =
        ai::avoid(s.torus, s.self(), s.solids(), {settings.lookahead, elbow_room}, most, s.debug);
    intent.steering = ai::blend_by_priority({swerve, intent.steering}, most);
}

constexpr auto actions = std::to_array<Action>({
    {.name = "stop", .update = stop},
    {.name = "scan", .update = scan},
    {.name = "wander", .settings = {"speed"}, .update = wander, .enter = start_wandering},
    {.name = "collect", .settings = {"speed"}, .update = collect},
    {.name = "approach", .settings = {"speed", "range"}, .update = approach},
    {.name = "circle", .settings = {"speed", "range", "clockwise"}, .update = circle},
    {.name = "flee", .settings = {"speed"}, .update = flee},
    {.name = "reload", .settings = {"speed"}, .update = reload},
    {.name = "shoot", .update = shoot},
    {.name = "dodge", .settings = {"lookahead"}, .update = dodge, .exit = keep_new_course},
    {.name = "keep_safe", .settings = {"lookahead"}, .update = keep_safe},
});

}  // namespace

const Action& action(ActionId id) { return actions.at(index_of(id)); }

void declare_actions(Vocabulary& vocabulary) {
    for (const Action& each : actions)
        vocabulary.actions.put(each.name, {{each.settings.begin(), each.settings.end()}});
}

}  // namespace toroids
