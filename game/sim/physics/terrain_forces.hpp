// The effects of walls and currents on moving entities.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Converts the map's walls to static collision shapes.
std::vector<physics::WallPiece> wall_pieces(const LevelMap& chart);

/// Accelerates each ship, rock and pickup in a current towards the current's speed.
void run_currents(const StepContext& stage);

/// Moves an entity that has no rigid body by one tick, bouncing it off walls.
Mover drifted(const LevelMap& chart, Mover thing);

}  // namespace toroids
