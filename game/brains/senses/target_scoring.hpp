// Target selection: the scores by which a ship chooses what to shoot and which pickup to collect.
#pragma once

#include "sim/world/world.hpp"

namespace toroids {

/// The current target's cost is multiplied by this, so that near-equal targets do not alternate.
inline constexpr float target_hysteresis = 0.7f;
/// An enemy's cost is multiplied by this when it is compared with a rock's, because it shoots back.
inline constexpr float enemy_cost_factor = 0.4f;

/// Estimates the seconds needed to turn, close in and land a shot. The cost is much lower for a
/// target that is about to collide with the ship.
float cost_to_shoot(const Space& space, const Ship& ship, const ShipType& type,
                    const Mover& target);

/// Returns about 1 for a useful pickup, and 0 for one that would have no effect.
float pickup_worth(PickupKind item, const Ship& ship, const ShipType& type, Ticks now);

/// The distance to an enemy, weighted by the enemy's priority. The lowest is the best target.
float weighted_distance(const World& world, const GameContent& content, const Ship& ship,
                        const Ship& enemy);

/// Whether `ship` is a player's and needs this pickup for the level's objective.
bool is_objective_pickup(const LevelDef& level, const Ship& ship, const Pickup& pickup);

}  // namespace toroids
