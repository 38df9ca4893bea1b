// A view of the arena in one part of the window, zoomed and panned. Panning stops only at an edge
// that does not wrap.
#pragma once

#include "client/render/viewport.hpp"
#include "view/frame.hpp"

namespace toroids {

struct PanZoomView {
    static constexpr float max_zoom = 8;

    ai::Box area{{}, {1, 1}};            ///< the part of the window, in pixels
    float zoom = 1;                      ///< at 1, the whole arena just fits
    std::optional<Point> wanted_centre;  ///< empty for the middle of the arena

    /// The returned viewport's `units` are the size of the visible part of the arena.
    Viewport viewport(Vec2 arena) const {
        const Vec2 pixels = area.high - area.low;
        const float scale = Viewport::fit(arena, pixels).scale * zoom;
        Viewport view = Viewport::centred(
            {std::min(arena.x, pixels.x / scale), std::min(arena.y, pixels.y / scale)}, scale,
            pixels);
        view.corner += area.low;
        return view;
    }

    Point centre(const Space& space) const {
        return view_centre_inside(space, wanted_centre.value_or(space.point(space.size() / 2)),
                                  viewport(space.size()).units);
    }

    /// Returns the offset that moves centre() to the middle of the viewport.
    Vec2 pan(const Space& space) const {
        return viewport(space.size()).units / 2 - space.coordinates(centre(space));
    }

    Point to_world(const Space& space, Vec2 pixel) const {
        return space.point(viewport(space.size()).to_units(pixel) - pan(space));
    }

    Vec2 to_pixels(const Space& space, Point at) const {
        const Viewport view = viewport(space.size());
        return view.to_pixels(view.units / 2 + space.displacement(centre(space), at));
    }

    /// Zooms about `pixel`: the world point under it does not move.
    void zoom_by(float factor, const Space& space, Vec2 pixel) {
        const Point held = to_world(space, pixel);
        zoom = std::clamp(zoom * factor, 1.0f, max_zoom);
        wanted_centre =
            space.moved(centre(space), space.displacement(to_world(space, pixel), held));
    }
};

}  // namespace toroids
