// Choosing where things appear. Candidates are measured from the level's origin or from a ship,
// never from the seam, so a shifted world makes the same choices.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Away from the players and clear of everything else, as far as the arena allows.
Point arrival_spot(const StepContext& stage, float radius);

/// For what is placed at once: never within the stock's clearance of a player, and on nothing solid
/// if a few tries can manage that.
Point stock_spot(const StepContext& stage, float radius);

/// `wanted`, or else the nearest place to it that is clear and does not crowd a player.
Point spot_near(const StepContext& stage, Point wanted, float radius);

/// About `way` from a place, with room for a few ships.
Point flanking_spot(const StepContext& stage, Point from, Vec2 way);

SpawnPose berth_facing_player(const StepContext& stage, Point at);

/// Whether no rock or ship will be there when a mark that is made now comes due.
bool is_vacant(const StepContext& stage, Point at, float radius);

/// Whether something of this radius appearing at `at` would land on, or just ahead of, a player.
bool crowds_a_player(const StepContext& stage, Point at, float radius);

/// The level's start if that is predicted to stay clear until the spawn shield is gone, and
/// otherwise the place that stays clearest.
Point respawn_spot(const StepContext& stage);

/// Somewhere else, but not through a wall or up a current: the best of a few, so usually safe and
/// never surely.
Point hyperspace_exit(const StepContext& stage, const Ship& ship);

}  // namespace toroids
