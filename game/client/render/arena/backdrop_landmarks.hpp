// The great, faint thing that hangs behind each act.
#pragma once

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"
#include "content/media/art_defs.hpp"

namespace toroids {

void draw_landmark(const Painter& pen, const Camera& camera, Point origin,
                   const BackdropDef& scenery);

}  // namespace toroids
