// Accessibility options, applied to a composed frame. They never affect the match.
#pragma once

#include "content/assets.hpp"
#include "view/frame.hpp"

namespace toroids {

struct AccessibilityOptions {
    /// A palette for red-green colour blindness: allies are blue, enemies orange or yellow, and
    /// rocks grey. Enemy types then differ only in shape.
    bool safe_colours = false;
    bool shake = true;
    bool flashes = true;
};

void apply_accessibility(Frame& frame, const Assets& assets,
                         const AccessibilityOptions& accessibility);

}  // namespace toroids
