// A vast arena from far off: each ship is a dart, and each rock a dim chip.
#pragma once

#include "render/camera.hpp"
#include "render/pen.hpp"

namespace toroids {

/// In the arena itself, in place of the ships and rocks.
void draw_specks(const Pen& pen, const Camera& camera, const Frame& frame);

/// In a corner of the page, with the gaze marked on it and the keys beneath. Returns what it
/// covers.
ai::Box draw_map(const Pen& page, const Frame& frame, const std::string& zoom_key);

}  // namespace toroids
