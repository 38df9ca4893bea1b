// A vast arena from far off: each ship is a dart, and each rock a dim chip.
#pragma once

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"

namespace toroids {

/// In the arena itself, in place of the ships and rocks.
void draw_specks(const Painter& pen, const Camera& camera, const Frame& frame);

/// In a corner of the page, with the gaze marked on it and the keys beneath. Returns what it
/// covers.
ai::Box draw_map(const Painter& page, const Frame& frame, const std::string& zoom_key);

}  // namespace toroids
