// Walls, hulks, gates, currents, nebulae, beacons, tripwires and the goal.
#pragma once

#include "render/camera.hpp"
#include "render/pen.hpp"

namespace toroids {

void draw_terrain(const Pen& pen, const Camera& camera, const Frame& frame);

}  // namespace toroids
