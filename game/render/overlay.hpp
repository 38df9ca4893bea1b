// The AI's debug shapes, and their labels.
#pragma once

#include "render/camera.hpp"
#include "render/pen.hpp"
#include "render/room.hpp"

namespace toroids {

/// Labels keep clear of each other, of the ships, and of what is already taken in `room`.
void draw_overlay(const Pen& pen, const Camera& camera, const Frame& frame, Room room);

}  // namespace toroids
