// Creates rocks, splits them into fragments and limits their motion.
#pragma once

#include "sim/spawning/arena_capacity.hpp"

namespace toroids {

/// Spawns a rock with a random outline and spin.
Rock& spawn_rock(const StepContext& context, int size, Point at, Vec2 velocity);

/// Splits a broken rock into rocks one size smaller.
void spawn_fragments(const StepContext& context, ArenaOccupancy& occupancy, const Rock& parent);

/// Returns the fragments' velocities, for rules that split rocks by momentum.
BoundedVector<Vec2, 4> fragment_velocities(const RockRules& rules, int size, Vec2 velocity,
                                           Vec2 shot);

/// Slows rocks that exceed their top speed or spin. In a stalemate, steers rocks towards a player.
void update_rock_motion(const StepContext& context);

}  // namespace toroids
