// Chooses spawn points. Candidates are measured from the level's origin or from a ship, never from
// the seam, so a shifted world makes the same choices.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Returns a point away from the players and clear of everything else, as far as the arena allows.
Point arrival_spot(const StepContext& stage, float radius);

/// Returns a point for an immediate spawn. It is outside the ScatterDef's clearance from the
/// players, and overlaps no solid body if a few tries can find such a point.
Point stock_spot(const StepContext& stage, float radius);

/// Returns `wanted`, or else a nearby point that is clear and not too close to a player.
Point spot_near(const StepContext& stage, Point wanted, float radius);

/// Returns a point at roughly `offset` from `from`, with room for a few ships.
Point flanking_spot(const StepContext& stage, Point from, Vec2 way);

SpawnPose berth_facing_player(const StepContext& stage, Point at);

/// Whether no rock or ship is predicted to cross the circle before a mark placed now comes due.
bool is_vacant(const StepContext& stage, Point at, float radius);

/// Whether an entity of this radius at `at` would be on, or just ahead of, a player.
bool crowds_a_player(const StepContext& stage, Point at, float radius);

/// Returns the level's start if that is predicted to stay clear until the spawn shield ends, and
/// otherwise a sampled point that stays clearer.
Point respawn_spot(const StepContext& stage);

/// Returns a random destination that is not through a wall or up a current. It is the best of a few
/// samples, so it is usually safe but not always.
Point hyperspace_exit(const StepContext& stage, const Ship& ship);

}  // namespace toroids
