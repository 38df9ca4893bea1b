// Aiming and firing a gun: leading a target, bracketing its escapes, and holding fire.
#include "brains/actions/action_def.hpp"
#include "brains/actions/tune.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids::actions {
namespace {

// Faces `target`, leads it at constant velocity, and fires when the shot could hit.
void fire_at(const ActionContext& agent, Mover target, Intent& intent) {
    const WeaponDef& weapon = agent.type.weapon;
    const Vec2 inherited_velocity = agent.ship.body.velocity * weapon.inherit;
    target.velocity -= inherited_velocity;
    // The intercept search ignores shots that would lap the arena.
    const float horizon =
        std::min(to_seconds(weapon.life), length(agent.torus.size()) / weapon.speed);
    const auto interception =
        ai::intercept(agent.torus, agent.ship.body.at, weapon.speed, target, horizon);
    const Vec2 line = interception ? interception->offset
                                   : agent.torus.displacement(agent.ship.body.at, target.at);
    intent.facing = intent.aim = angle_of(line) + agent.mind.perception.aim_error;

    const Angle aim_tolerance =
        weapon.traverse + Angle{std::atan2(target.radius * 0.7f, length(line))};
    const bool lined_up = abs(turn_between(agent.ship.body.angle, *intent.aim)) <= aim_tolerance;
    const bool can_hit =
        interception &&
        agent.has_clear_shot({agent.torus.moved(agent.ship.body.at, line), {}, target.radius});
    // Once the wind-up has begun the ship keeps firing, so that the telegraph is never a bluff.
    intent.fire = (can_hit && lined_up) || agent.ship.gun.is_attacking();
    // A ship that could not hit does not ask for an attack token, as others are waiting for it.
    intent.engaging = !agent.percept().rock && (can_hit || intent.fire);
    if (interception && agent.debug.wants(ai::Layer::Aim)) {
        const Vec2 shot_path = line + inherited_velocity * interception->seconds;
        const ai::Tone tone = agent.may_attack ? ai::Tone::Strong : ai::Tone::Faint;
        agent.debug.dashes(ai::Layer::Aim, tone, agent.ship.body.at, shot_path);
        agent.debug.cross(ai::Layer::Aim, tone, agent.torus.moved(agent.ship.body.at, shot_path), 11);
    }
}


// Returns the thrust that the next shot of a burst expects of the enemy.
Vec2 expected_thrust(const AgentContext& agent) {
    const EnemyAppearance& enemy = agent.percept().enemy_appearance;
    const int k = agent.ship.gun.burst_left == 0 ? 0 : (agent.type.weapon.burst - agent.ship.gun.burst_left) % 3;
    const float keep = std::array{TUNE(K0, 0.7), TUNE(K1, 1), TUNE(K2, 0.2)}[std::size_t(k)];
    const float start = std::array{TUNE(S0, 0.1), TUNE(S1, 0.5), TUNE(S2, 0.3)}[std::size_t(k)];
    const Vec2 side = right_of(unit(agent.torus.displacement(agent.ship.body.at, agent.enemy()->at)));
    const float p = std::array{0.0f, TUNE(P1, 0), -TUNE(P1, 0)}[std::size_t(k)];
    return (enemy.thrust != Vec2{} ? enemy.thrust * keep : direction(enemy.facing) * (440 * start)) + side * p;
}

}  // namespace

void shoot(const ActionContext& agent, const ActionSettings& /*settings*/, Intent& intent) {
    intent.focus = agent.target();
    if (intent.focus) fire_at(agent, *intent.focus, intent);
}

void bracket(const ActionContext& agent, const ActionSettings& /*settings*/, Intent& intent) {
    intent.focus = agent.enemy();
    if (!intent.focus) return;
    const WeaponDef& weapon = agent.type.weapon;
    const EnemyAppearance& seen = agent.percept().enemy_appearance;
    const float unseen = to_seconds(agent.now - agent.percept().sampled_at);
    const float flight = agent.torus.distance(agent.ship.body.at, intent.focus->at) / weapon.speed;
    const float seconds = std::min(unseen + flight, TUNE(MAXT, 0.9));
    const Vec2 acceleration = seen.drag + expected_thrust(agent);
    Mover predicted = *intent.focus;
    predicted.at = agent.torus.moved(predicted.at, acceleration * (seconds * seconds / 2));
    fire_at(agent, predicted, intent);
    // A target that has jumped out of reach ends the attack.
    if (flight > TUNE(ABORT, 0.75) * to_seconds(weapon.life)) intent.fire = intent.engaging = false;
    // A burst that would be over while the enemy is still invulnerable is saved.
    if (intent.fire && agent.now + weapon.wind_up + to_ticks(flight + TUNE(GR, 0.2)) < seen.invulnerable_until) hold_fire(agent, intent);
}

void hold_fire(const ActionContext& agent, Intent& intent) {
    intent.fire = intent.engaging = agent.ship.gun.is_attacking();
}

void fire_burst(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    if (agent.has_fired()) {
        intent.status = ai::Status::Success;
    } else if (ammo_fraction(agent.ship, agent.type) == 0) {
        intent.status = ai::Status::Failure;
    } else if (agent.sees_enemy() || agent.ship.gun.is_attacking()) {
        bracket(agent, settings, intent);
    }
}

}  // namespace toroids::actions
