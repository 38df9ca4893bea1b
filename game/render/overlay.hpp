// The AI's debug shapes, and their labels.
#pragma once

#include "render/camera.hpp"
#include "render/pen.hpp"

namespace toroids {

/// Labels keep clear of each other, of the ships, and of `reserved`, which is in arena units.
void draw_overlay(const Pen& pen, const Camera& camera, const Frame& frame, ai::Box reserved);

}  // namespace toroids
