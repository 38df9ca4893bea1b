// Aiming and firing a gun: leading a target, bracketing its escapes, and holding fire.
#include "brains/actions/action_def.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids::actions {
namespace {

// Faces `target`, leads it at constant velocity, and fires when the shot could hit.
void fire_at(const ActionContext& agent, Mover target, Intent& intent) {
    const WeaponDef& weapon = agent.type.weapon;
    const Vec2 inherited_velocity = agent.ship.body.velocity * weapon.inherit;
    target.velocity -= inherited_velocity;
    if (const float lead = agent.rules.countermeasures.dodge_lead;
        lead != 0 && !agent.ship.seat && agent.mind.perception.enemy_seat)
        target.velocity +=
            right_of(unit(agent.space.displacement(agent.ship.body.at, target.at))) * lead;
    // The intercept search ignores shots that would lap the arena.
    const float horizon =
        std::min(to_seconds(weapon.life), length(agent.space.size()) / weapon.speed);
    const auto interception =
        ai::intercept(agent.space, agent.ship.body.at, weapon.speed, target, horizon);
    const Vec2 line = interception ? interception->offset
                                   : agent.space.displacement(agent.ship.body.at, target.at);
    intent.facing = intent.aim = angle_of(line) + agent.mind.perception.aim_error;

    const Angle aim_tolerance =
        weapon.traverse + Angle{ai::portable::atan2(target.radius * 0.7f, length(line))};
    const bool lined_up = abs(turn_between(agent.ship.body.angle, *intent.aim)) <= aim_tolerance;
    const bool can_hit =
        interception &&
        agent.has_clear_shot({agent.space.moved(agent.ship.body.at, line), {}, target.radius});
    // Once the wind-up has begun the ship keeps firing, so that the telegraph is never a bluff.
    intent.fire = (can_hit && lined_up) || agent.ship.gun.is_attacking();
    // A ship that could not hit does not ask for an attack token, as others are waiting for it.
    intent.engaging = !agent.percept().rock && (can_hit || intent.fire);
    if (interception && agent.debug.wants(layers::aim)) {
        const Vec2 shot_path = line + inherited_velocity * interception->seconds;
        const ai::Tone tone = agent.may_attack ? ai::Tone::Strong : ai::Tone::Faint;
        agent.debug.dashes(layers::aim, tone, agent.ship.body.at, shot_path);
        agent.debug.cross(layers::aim, tone, agent.space.moved(agent.ship.body.at, shot_path), 11);
    }
}

// What one shot of a burst expects the enemy's engine to do until the shot arrives.
struct ThrustGuess {
    float if_on = 0;   ///< The share of its thrust that it keeps up, if it is thrusting.
    float if_off = 0;  ///< The share of its full thrust that it starts, if it is coasting.
};

// The first shot takes the likeliest case. The others cover a harder burn and a softer one.
constexpr auto thrust_guesses = std::to_array<ThrustGuess>({{0.7f, 0.1f}, {1, 0.5f}, {0.2f, 0.3f}});

Vec2 expected_acceleration(const AgentContext& agent) {
    const EnemyAppearance& enemy = agent.percept().enemy_appearance;
    const int left = agent.ship.gun.burst_left;
    const auto shot =
        static_cast<std::size_t>(left == 0 ? 0 : std::max(0, agent.type.weapon.burst - left));
    const ThrustGuess guess = thrust_guesses.at(shot % thrust_guesses.size());
    return enemy.drag + (enemy.thrust != Vec2{}
                             ? enemy.thrust * guess.if_on
                             : direction(enemy.facing) * (enemy.max_thrust * guess.if_off));
}

}  // namespace

void shoot(const ActionContext& agent, const ActionSettings& /*settings*/, Intent& intent) {
    intent.focus = agent.target();
    if (intent.focus) fire_at(agent, *intent.focus, intent);
}

void bracket(const ActionContext& agent, const ActionSettings& /*settings*/, Intent& intent) {
    // Nobody holds one burn for much longer than this.
    constexpr float max_burn_seconds = 0.9f;
    // A burst lasts about this long, so its last shots arrive this much later than its first.
    constexpr float burst_seconds = 0.2f;
    intent.focus = agent.enemy();
    if (!intent.focus) return;
    const WeaponDef& weapon = agent.type.weapon;
    const float distance = agent.space.distance(agent.ship.body.at, intent.focus->at);
    const float flight_seconds = distance / weapon.speed;
    const float seconds = std::min(
        to_seconds(agent.now - agent.percept().sampled_at) + flight_seconds, max_burn_seconds);
    Mover predicted = *intent.focus;
    predicted.at =
        agent.space.moved(predicted.at, expected_acceleration(agent) * (seconds * seconds / 2));
    fire_at(agent, predicted, intent);

    if (agent.is_enemy_invulnerable_for(to_seconds(weapon.wind_up) + flight_seconds +
                                        burst_seconds))
        hold_fire(agent, intent);
    // Even an attack that has begun is dropped if the enemy jumps out of reach.
    if (distance > weapon.range()) intent.fire = intent.engaging = false;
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
