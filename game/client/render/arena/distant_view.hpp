// Low-detail drawing of a vast arena from far off: ships as triangles, and rocks as dim polygons.
#pragma once

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"

namespace toroids {

/// Draws the dots in the arena itself, in place of the detailed ships and rocks.
void draw_distant_dots(const Painter& painter, const Camera& camera, const Frame& frame);

/// Draws a minimap in a corner of the UI, with the spectator's view outlined and a key hint
/// beneath. Returns the area covered.
ai::Box draw_minimap(const Painter& ui, const Frame& frame, const std::string& zoom_key);

}  // namespace toroids
