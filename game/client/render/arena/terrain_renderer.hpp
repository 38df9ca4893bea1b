// Draws walls, hulks, gates, currents, nebulae, beacons, tripwires and the goal.
#pragma once

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"

namespace toroids {

void draw_terrain(const Painter& painter, const Camera& camera, const Frame& frame,
                  const RenderQuality& quality);

}  // namespace toroids
