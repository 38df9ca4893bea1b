// Draws the level's walls: the fixed ones, the doors and the panels of breakable walls.
#pragma once

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"

namespace toroids {

/// How far the glow of a wall or a line reaches beyond it.
inline constexpr float wall_glow_margin = 24;

void draw_walls(const Painter& painter, const Camera& camera, const Frame& frame);

}  // namespace toroids
