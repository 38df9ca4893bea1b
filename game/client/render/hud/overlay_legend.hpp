// Draws the legend of the overlays: each layer's key, name and colour.
#pragma once

#include "client/render/painter.hpp"
#include "view/frame.hpp"

namespace toroids {

/// With only `intent` on, the legend is always one discreet line.
struct OverlayLegend {
    ai::Layers layers;
    bool expanded = false;  ///< one row per layer with its meaning, instead of one line of names
    bool on_controller = false;
    bool on_touch = false;
    bool has_layer_buttons = false;  ///< touch buttons name the layers, so the legend does not
};

/// Draws in the bottom left corner of `room`. Returns the UI area covered.
ai::Box draw_legend(const Painter& ui, const OverlayLegend& legend, const Frame& frame,
                    ai::Box room);

}  // namespace toroids
