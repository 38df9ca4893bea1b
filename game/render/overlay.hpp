// The AI's debug shapes, and the legend that explains them.
#pragma once

#include "render/camera.hpp"
#include "render/pen.hpp"

namespace toroids {

/// Labels keep clear of each other, of the ships, and of `reserved`, which is in arena units.
void draw_overlay(const Pen& pen, const Camera& camera, const Frame& frame, ai::Box reserved);

/// Returns the part of the page that it covers.
ai::Box draw_legend(const Pen& page, ai::Layers layers);

}  // namespace toroids
