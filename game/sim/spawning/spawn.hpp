// Putting things into the world at once, with no warning mark.
#pragma once

#include "sim/spawning/arena_capacity.hpp"

namespace toroids {

/// `ship` has its body, and whatever says where it belongs. Its turrets come with it.
Ship& spawn_ship(const StepContext& stage, const ShipSpawn& order, Ship ship);
Ship& spawn_player(const StepContext& stage, PlayerSeat seat, const RigidBody& body);

/// What there is no room for becomes an arrival. A pickup that is put there stays.
void place(const StepContext& stage, ArenaOccupancy& occupancy, const SpawnDef& order,
           const RigidBody& body);
/// With `swapped`, the ships start half a turn round the arena's centre.
void place_level(const StepContext& stage, bool swapped);

}  // namespace toroids
