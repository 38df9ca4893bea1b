#include "brains/senses/target_scoring.hpp"

#include <algorithm>

#include "sim/modes/objectives.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids {

float cost_to_shoot(const Space& space, const Ship& ship, const ShipType& type,
                    const Mover& target) {
    constexpr float threat_seconds = 2.5f;
    constexpr float threat_margin = 20;
    constexpr float threat_discount = 0.15f;
    const Vec2 offset = space.displacement(ship.body.at, target.at);
    const float turn_seconds =
        abs(turn_between(ship.body.angle, angle_of(offset))) / type.handling.motor.turn_rate;
    const float approach_seconds =
        std::max(0.0f, length(offset) - type.weapon.range() / 2) / type.handling.top_speed;
    const float seconds = turn_seconds + approach_seconds + length(offset) / type.weapon.speed;
    const Mover self{ship.body.at, ship.body.velocity, type.hull.shape.radius + threat_margin};
    const auto crash = ai::first_contact(space, self, target, threat_seconds);
    return crash ? (seconds + crash->seconds) * threat_discount : seconds;
}

float pickup_worth(PickupKind item, const Ship& ship, const ShipType& type, Ticks now) {
    constexpr float full_repair_worth = 3;
    constexpr float renewal_worth = 0.4f;
    if (item == PickupKind::Repair)
        return full_repair_worth *
               (1 - static_cast<float>(ship.health) / static_cast<float>(type.hull.health));
    return ship.has_boost(item, now) ? renewal_worth : 1;
}

float weighted_distance(const World& world, const GameContent& content, const Ship& ship,
                        const Ship& enemy) {
    // A fixture is harmless and so a low priority, and a player matters more than its Wingman.
    constexpr float fixture_factor = 6;
    constexpr float wingman_factor = 3;
    constexpr float lure_factor = 0.25f;
    // A pilot prefers its objective, unless another enemy is within about this distance.
    constexpr float urgent_distance = 300;
    const float distance = world.space.distance(ship.body.at, enemy.body.at);
    const HullDef& hull = type_of(enemy, content).hull;
    if (hull.lure) return distance * lure_factor;
    if (ship.seat && is_objective_target(world, content.level, enemy))
        return std::min(distance, urgent_distance + distance / 10);
    // An enemy with a laser shoots from long range and never comes near, so it counts as urgent.
    if (ship.seat && content.level.objective.counts_target_kills &&
        type_of(enemy, content).weapon.laser)
        return std::min(distance, 0.7f * urgent_distance);
    return distance * (hull.fixture ? fixture_factor : 1) * (hull.wingman ? wingman_factor : 1);
}

bool is_objective_pickup(const LevelDef& level, const Ship& ship, const Pickup& pickup) {
    return ship.seat && level.objective.counts_relays && pickup.owner &&
           pickup.owner->team != ship.team;
}

}  // namespace toroids
