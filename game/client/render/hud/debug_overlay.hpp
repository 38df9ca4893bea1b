// Draws the AI's debug shapes and their labels.
#pragma once

#include "client/render/camera.hpp"
#include "client/render/hud/label_placer.hpp"
#include "client/render/painter.hpp"

namespace toroids {

/// Labels keep clear of each other, of the ships, and of the areas already occupied in `placer`.
void draw_debug_overlay(const Painter& painter, const Camera& camera, const Frame& frame,
                        LabelPlacer placer);

}  // namespace toroids
