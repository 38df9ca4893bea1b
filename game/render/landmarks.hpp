// The great, faint thing that hangs behind each act.
#pragma once

#include "content/art.hpp"
#include "render/camera.hpp"
#include "render/pen.hpp"

namespace toroids {

void draw_landmark(const Pen& pen, const Camera& camera, Point origin, const Scenery& scenery);

}  // namespace toroids
