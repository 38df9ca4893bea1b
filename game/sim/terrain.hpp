// What walls and currents do to the things that move among them.
#pragma once

#include "sim/stage.hpp"

namespace toroids {

/// The chart's walls, as the physics wants them.
std::vector<physics::WallPiece> wall_pieces(const Chart& chart);

/// Brings each ship, rock and pickup in a current up to its speed.
void run_currents(const Stage& stage);

/// One tick's drift for something that the physics does not move. It bounces off walls.
Mover drifted(const Chart& chart, Mover thing);

}  // namespace toroids
