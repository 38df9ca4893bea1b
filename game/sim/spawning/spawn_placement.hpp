// Chooses spawn points. Candidates are measured from the level's origin or from a ship, never from
// the seam, so a shifted world makes the same choices.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Returns a point away from the players and clear of everything else, as far as the arena allows.
Point find_spawn_point(const StepContext& context, float radius);

/// Returns a point for an immediate spawn. It is outside the RandomScatterDef's clearance from the
/// players, and overlaps no solid body if a few tries can find such a point.
Point find_scatter_point(const StepContext& context, float radius);

/// Returns `wanted`, or else a nearby point that is clear and not too close to a player.
Point find_spawn_point_near(const StepContext& context, Point wanted, float radius);

/// Returns a point at roughly `offset` from `from`, with room for a few ships.
Point find_flanking_point(const StepContext& context, Point from, Vec2 offset);

SpawnPose pose_facing_player(const StepContext& context, Point at);

/// Whether no rock or ship is predicted to cross the circle before a mark placed now comes due.
bool is_vacant(const StepContext& context, Point at, float radius);

/// Whether an entity of this radius at `at` would be on, or just ahead of, a player.
bool is_too_close_to_player(const StepContext& context, Point at, float radius);

/// Returns the level's start if that is predicted to stay clear until the spawn shield ends, and
/// otherwise a sampled point that stays clearer. In a duel the point is always sampled.
Point find_respawn_point(const StepContext& context);

/// Returns a random destination that is not through a wall or up a current. It is the best of a few
/// samples, so it is usually safe but not always.
Point find_hyperspace_exit(const StepContext& context, const Ship& ship);

}  // namespace toroids
