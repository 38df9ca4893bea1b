// Draws every entity but the ships: rocks, shots, mines, pickups and warning marks.
#pragma once

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"

namespace toroids {

void draw_entities(const Painter& painter, const Camera& camera, const Frame& frame,
                   const ArtDefs& art);

void draw_icon(const Painter& painter, const Icon& icon, Vec2 at, float scale);

/// The length of the streak that is drawn behind a shot.
float trail_length(const ShotView& shot);

}  // namespace toroids
