// What walls and currents do to the things that move among them.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// The chart's walls, as the physics wants them.
std::vector<physics::WallPiece> wall_pieces(const LevelMap& chart);

/// Brings each ship, rock and pickup in a current up to its speed.
void run_currents(const StepContext& stage);

/// One tick's drift for something that the physics does not move. It bounces off walls.
Mover drifted(const LevelMap& chart, Mover thing);

}  // namespace toroids
