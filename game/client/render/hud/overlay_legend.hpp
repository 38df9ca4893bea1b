// The key to the overlays.
#pragma once

#include "client/render/painter.hpp"
#include "view/frame.hpp"

namespace toroids {

struct OverlayLegend {
    ai::Layers layers;
    bool in_full = false;  ///< a row for each layer with its meaning, and not one line of names
};

/// Returns the part of the page that it covers.
ai::Box draw_legend(const Painter& page, const OverlayLegend& legend, const Frame& frame);

}  // namespace toroids
