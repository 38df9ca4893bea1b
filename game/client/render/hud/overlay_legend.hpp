// Draws the legend of the debug overlays: each layer's key, name and colour.
#pragma once

#include "client/render/painter.hpp"
#include "view/frame.hpp"

namespace toroids {

struct OverlayLegend {
    ai::Layers layers;
    bool expanded = false;  ///< one row per layer with its meaning, instead of one line of names
};

/// Returns the UI area covered.
ai::Box draw_legend(const Painter& ui, const OverlayLegend& legend, const Frame& frame);

}  // namespace toroids
