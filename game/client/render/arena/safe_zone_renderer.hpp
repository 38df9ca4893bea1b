// Draws a duel's safe zone: its edge, the danger beyond it, and the circle on which it will stop.
#pragma once

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"

namespace toroids {

void draw_safe_zone(const Painter& painter, const Camera& camera, const Frame& frame);

}  // namespace toroids
