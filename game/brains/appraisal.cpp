#include "brains/appraisal.hpp"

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

float worth_of(Item item, const Ship& ship, const ShipType& type, Ticks now) {
    constexpr float full_repair = 3;
    constexpr float top_up = 0.4f;
    if (item == Item::Repair)
        return full_repair *
               (1 - static_cast<float>(ship.health) / static_cast<float>(type.hull.health));
    return ship.has(item, now) ? top_up : 1;
}

}  // namespace toroids
