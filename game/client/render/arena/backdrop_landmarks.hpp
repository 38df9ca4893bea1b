// Draws the large, faint landmark in each act's backdrop: a planet, a wheel or a galaxy.
#pragma once

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"
#include "content/media/art_defs.hpp"

namespace toroids {

void draw_landmark(const Painter& painter, const Camera& camera, Point origin,
                   const BackdropDef& backdrop);

}  // namespace toroids
