#include "brains/senses/target_scoring.hpp"

#include <algorithm>

#include "sim/modes/objectives.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids {

float cost_to_shoot(const Torus& torus, const Ship& ship, const ShipType& type,
                    const Mover& target) {
    constexpr float threat_seconds = 2.5f;
    constexpr float threat_margin = 20;
    constexpr float threat_discount = 0.15f;
    const Vec2 offset = torus.displacement(ship.body.at, target.at);
    const float turning =
        abs(turn_between(ship.body.angle, angle_of(offset))) / type.handling.motor.turn_rate;
    const float closing =
        std::max(0.0f, length(offset) - type.weapon.range() / 2) / type.handling.top_speed;
    const float seconds = turning + closing + length(offset) / type.weapon.speed;
    const Mover self{ship.body.at, ship.body.velocity, type.hull.shape.radius + threat_margin};
    const auto crash = ai::first_contact(torus, self, target, threat_seconds);
    return crash ? (seconds + crash->seconds) * threat_discount : seconds;
}

float worth_of(PickupKind item, const Ship& ship, const ShipType& type, Ticks now) {
    constexpr float full_repair = 3;
    constexpr float top_up = 0.4f;
    if (item == PickupKind::Repair)
        return full_repair *
               (1 - static_cast<float>(ship.health) / static_cast<float>(type.hull.health));
    return ship.has(item, now) ? top_up : 1;
}

float felt_distance(const World& world, const GameContent& content, const Ship& ship,
                    const Ship& enemy) {
    // A fixture is harmless and so a low priority, and a player matters more than its Wingman.
    constexpr float fixture = 6;
    constexpr float wingman = 3;
    constexpr float lure = 0.25f;
    // A pilot prefers its objective, unless another enemy is within about this distance.
    constexpr float pressing = 300;
    const float distance = world.torus.distance(ship.body.at, enemy.body.at);
    const HullDef& hull = type_of(enemy, content).hull;
    if (hull.lure) return distance * lure;
    if (ship.seat && is_wanted(world, content.level, enemy))
        return std::min(distance, pressing + distance / 10);
    // An enemy with a laser shoots from long range and never comes near, so it counts as urgent.
    if (ship.seat && content.level.objective.counts_target_kills &&
        type_of(enemy, content).weapon.laser)
        return std::min(distance, 0.7f * pressing);
    return distance * (hull.fixture ? fixture : 1) * (hull.wingman ? wingman : 1);
}

bool is_prize(const LevelDef& level, const Ship& ship, const Pickup& pickup) {
    return ship.seat && level.objective.counts_relays && pickup.owner &&
           pickup.owner->team != ship.team;
}

}  // namespace toroids
