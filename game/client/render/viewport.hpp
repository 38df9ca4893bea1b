// Letterboxing: scales a rectangle of logical units to fit an area of pixels, and centres it.
#pragma once

#include <algorithm>

#include "content/units.hpp"

namespace toroids {

/// The HUD and menus are laid out in *UI space*. This is its size in a 16:9 window at the default
/// text size. Larger text, or a small window, makes the units larger and so fewer.
inline constexpr Vec2 default_ui_size{1920, 1080};

/// Menus fit in this size, and UI space is never smaller.
inline constexpr Vec2 min_ui_size{1280, 800};

struct Viewport {
    Vec2 corner;  ///< in pixels
    float scale = 1;
    Vec2 units;

    static Viewport fit(Vec2 units, Vec2 pixels) {
        return centred(units, std::min(pixels.x / units.x, pixels.y / units.y), pixels);
    }

    /// `text_size` is 1 for the default size.
    static Viewport for_ui(Vec2 pixels, float text_size) {
        constexpr float min_legible_scale = 0.6f;  // pixels per unit
        constexpr float max_height =
            1280;  // the UI reaches into the bars above and below the arena, but no farther
        const float scale =
            std::min(std::max(fit(default_ui_size, pixels).scale, min_legible_scale) * text_size,
                     fit(min_ui_size, pixels).scale);
        const Vec2 whole = pixels / scale;
        return centred({std::min(whole.x, default_ui_size.x), std::min(whole.y, max_height)}, scale,
                       pixels);
    }

    static Viewport centred(Vec2 units, float scale, Vec2 pixels) {
        const Vec2 margin = (pixels - units * scale) / 2;
        return {{std::round(margin.x), std::round(margin.y)}, scale, units};
    }

    Vec2 to_units(Vec2 pixel) const { return (pixel - corner) / scale; }
    ai::Box to_units(const ai::Box& area) const {
        return {to_units(area.low), to_units(area.high)};
    }

    /// The part of this viewport that is inside `area`, which is in pixels. The scale is the same.
    Viewport clipped_to(const ai::Box& area) const {
        const Vec2 low = area.clamped(corner);
        return {low, scale, (area.clamped(corner + pixels()) - low) / scale};
    }

    Vec2 to_pixels(Vec2 at) const { return corner + at * scale; }
    Vec2 pixels() const { return units * scale; }
};

}  // namespace toroids
