// Letterboxing: a rectangle of some units, as large as it fits, in the middle of the pixels.
#pragma once

#include <algorithm>

#include "content/units.hpp"

namespace toroids {

/// The HUD and menus are laid out on this, whatever the arena's size.
inline constexpr Vec2 page_size{1920, 1080};

struct Viewport {
    Vec2 corner;  ///< in pixels
    float scale = 1;
    Vec2 units;

    static Viewport fit(Vec2 units, Vec2 pixels) {
        const float scale = std::min(pixels.x / units.x, pixels.y / units.y);
        const Vec2 margin = (pixels - units * scale) / 2;
        return {{std::round(margin.x), std::round(margin.y)}, scale, units};
    }

    Vec2 to_pixels(Vec2 at) const { return corner + at * scale; }
    Vec2 pixels() const { return units * scale; }
};

}  // namespace toroids
