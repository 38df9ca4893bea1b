// How a ship weighs up what it sees: what to shoot first, and what a pickup is worth to it.
#pragma once

#include "sim/world/world.hpp"

namespace toroids {

/// The current choice's cost is multiplied by this, so that near-equal choices do not alternate.
inline constexpr float loyalty = 0.7f;
/// An enemy's cost is multiplied by this: it shoots back, and a rock does not.
inline constexpr float enemy_preference = 0.4f;

/// Roughly the seconds needed to turn, close in and land a shot; less for what is about to hit.
float cost_to_shoot(const Torus& torus, const Ship& ship, const ShipType& type,
                    const Mover& target);

/// About 1 for something useful, and 0 for what would do nothing.
float worth_of(PickupKind item, const Ship& ship, const ShipType& type, Ticks now);

/// What the distance to an enemy counts as, for all that is known of it but where it is. The least
/// is the one to go for.
float felt_distance(const World& world, const GameContent& content, const Ship& ship,
                    const Ship& enemy);

/// Whether a pilot needs it for the level's objective.
bool is_prize(const LevelDef& level, const Ship& ship, const Pickup& pickup);

}  // namespace toroids
