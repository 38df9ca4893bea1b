// The effects of walls and currents on moving entities.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Converts the map's walls to static collision shapes.
std::vector<physics::WallPiece> wall_pieces(const LevelMap& map);

/// Accelerates each ship, rock and pickup in a current towards the current's speed.
void apply_currents(const StepContext& context);

/// Moves an entity that has no rigid body by one tick, bouncing it off walls.
Mover drift_one_tick(const LevelMap& map, Mover mover);

}  // namespace toroids
