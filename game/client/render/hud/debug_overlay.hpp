// Draws the AI's debug shapes, and lists the labels that go with them on the field.
#pragma once

#include "client/render/camera.hpp"
#include "client/render/hud/field_labels.hpp"

namespace toroids {

Colour overlay_colour(ai::Layer layer, ai::Tone tone);

/// `painter` draws in arena units, and `ui_scale` is arena units per UI unit.
void draw_debug_shapes(const Painter& painter, const Camera& camera, const Frame& frame,
                       float ui_scale, const RenderQuality& quality);

/// Returns the first line of each label that is in view, the most important first. The other lines
/// belong to the side panel. `shown` is the size of the visible part of the arena.
std::vector<FieldLabel> overlay_labels(const Painter& ui, const Camera& camera, Vec2 shown,
                                       const Frame& frame, const Assets& assets);

}  // namespace toroids
