// The making and breaking of rocks.
#pragma once

#include "sim/spawning/arena_capacity.hpp"

namespace toroids {

/// A new rock with an outline and a spin of its own.
void spawn_rock(const StepContext& stage, int size, Point at, Vec2 velocity);

/// Splits a broken rock into rocks one size smaller.
void scatter_fragments(const StepContext& stage, ArenaOccupancy& occupancy, const Rock& parent);

/// The velocities of the fragments, where the rules split rocks by momentum.
BoundedVector<Vec2, 4> fan_out(const RockRules& rules, int size, Vec2 velocity, Vec2 shot);

/// Holds rocks to their top speed, and draws them to a player who lurks.
void govern_rocks(const StepContext& stage);

}  // namespace toroids
