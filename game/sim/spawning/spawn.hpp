// Spawns entities immediately, with no warning mark.
#pragma once

#include "sim/spawning/arena_capacity.hpp"

namespace toroids {

/// Spawns a ship and its turrets. The caller fills in `ship`'s body, and any seat, squad, sortie or
/// mount.
Ship& spawn_ship(const StepContext& context, const ShipSpawn& def, Ship ship);
Ship& spawn_player(const StepContext& context, PlayerSeat seat, const RigidBody& body);

/// Spawns at once if there is room, and otherwise adds a pending spawn. A pickup that spawns at
/// once never expires.
void spawn_or_queue(const StepContext& context, ArenaOccupancy& occupancy, const SpawnDef& def,
                    const RigidBody& body);
/// Spawns the players and the level's placed entities. With `swapped`, the ships' starting poses
/// are rotated half a turn about the arena's centre.
void spawn_level_start(const StepContext& context, bool swapped);

}  // namespace toroids
