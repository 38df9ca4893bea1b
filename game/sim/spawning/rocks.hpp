// Creates rocks, splits them into fragments and limits their motion.
#pragma once

#include "sim/spawning/arena_capacity.hpp"

namespace toroids {

/// Spawns a rock with a random outline and spin.
void spawn_rock(const StepContext& stage, int size, Point at, Vec2 velocity);

/// Splits a broken rock into rocks one size smaller.
void scatter_fragments(const StepContext& stage, ArenaOccupancy& occupancy, const Rock& parent);

/// Returns the fragments' velocities, for rules that split rocks by momentum.
BoundedVector<Vec2, 4> fan_out(const RockRules& rules, int size, Vec2 velocity, Vec2 shot);

/// Slows rocks that exceed their top speed or spin. In a stalemate, steers rocks towards a player.
void govern_rocks(const StepContext& stage);

}  // namespace toroids
