// Everything on the field but the ships: rocks, shots, pickups and warning marks.
#pragma once

#include "render/camera.hpp"
#include "render/pen.hpp"

namespace toroids {

void draw_field(const Pen& pen, const Camera& camera, const Frame& frame, const Art& art);

void draw_icon(const Pen& pen, const Icon& icon, Vec2 at, float scale);

}  // namespace toroids
