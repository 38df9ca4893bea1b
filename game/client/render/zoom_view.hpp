// A view of the arena in one part of the window, zoomed and panned. The world wraps, so panning
// never comes to an edge.
#pragma once

#include "client/render/viewport.hpp"

namespace toroids {

struct ZoomView {
    static constexpr float closest = 8;

    ai::Box area{{}, {1, 1}};  ///< of the window, in pixels
    float zoom = 1;            ///< at 1, the whole arena just fits
    Point centre{1U << 31U, 1U << 31U};

    /// Its units are the part of the arena that shows.
    Viewport viewport(Vec2 arena) const {
        const Vec2 pixels = area.high - area.low;
        const float scale = Viewport::fit(arena, pixels).scale * zoom;
        Viewport view = Viewport::centred(
            {std::min(arena.x, pixels.x / scale), std::min(arena.y, pixels.y / scale)}, scale,
            pixels);
        view.corner += area.low;
        return view;
    }

    /// How far to move the world, for `centre` to be in the middle of that.
    Vec2 pan(const Torus& torus) const {
        return viewport(torus.size()).units / 2 - torus.coordinates(centre);
    }

    Point to_world(const Torus& torus, Vec2 pixel) const {
        return torus.point(viewport(torus.size()).to_units(pixel) - pan(torus));
    }

    Vec2 to_pixels(const Torus& torus, Point at) const {
        const Viewport view = viewport(torus.size());
        return view.to_pixels(view.units / 2 + torus.displacement(centre, at));
    }

    /// What is under `pixel` stays there.
    void zoom_by(float factor, const Torus& torus, Vec2 pixel) {
        const Point held = to_world(torus, pixel);
        zoom = std::clamp(zoom * factor, 1.0f, closest);
        centre = torus.moved(centre, torus.displacement(to_world(torus, pixel), held));
    }
};

}  // namespace toroids
