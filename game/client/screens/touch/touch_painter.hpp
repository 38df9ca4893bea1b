// Draws the touch controls.
#pragma once

#include "client/input/touch_controls.hpp"
#include "client/render/canvas.hpp"

namespace toroids {

void draw_touch_controls(Canvas& canvas, const TouchLayout& layout, const TouchState& state);

}  // namespace toroids
