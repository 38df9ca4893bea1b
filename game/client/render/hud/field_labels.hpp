// Draws one-line labels on the field: the overlays' labels and the radio's captions.
#pragma once

#include "client/render/hud/label_placer.hpp"
#include "client/render/painter.hpp"

namespace toroids {

struct FieldLabel {
    LabelKey key;
    Vec2 anchor;          ///< On the screen, in arena units.
    float radius = 0;     ///< The size of the thing that is labelled, in arena units.
    Vec2 busy_side;       ///< A unit direction that the label avoids if it can, or zero.
    std::string speaker;  ///< A caption's call sign. It is empty for any other label.
    std::string text;
    float height = 0;  ///< The height of a capital, in UI units.
    Colour colour;
    float opacity = 1;
};

/// Earlier labels get the better places. `occupied` holds the UI areas that are already in use.
void draw_field_labels(const Painter& ui, const Viewport& arena, std::span<const FieldLabel> labels,
                       std::span<const ai::Box> occupied, const KeepClearZones& zones,
                       LabelPlacer& placer, float time);

}  // namespace toroids
