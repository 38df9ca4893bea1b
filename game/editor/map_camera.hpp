// The part of the ArenaPlane that the editor's map shows.
#pragma once

#include "editor/arena_plane.hpp"

namespace toroids::editor {

struct MapCamera {
    ai::Box area{{}, {1, 1}};  ///< The map's part of the window, in pixels.
    Vec2 arena{1, 1};          ///< The arena's size.
    Vec2 pan;                  ///< From the middle of the arena to the middle of the view.
    /// At 1 the whole arena shows, with a margin in which to draw across the seam.
    float zoom = 1;

    /// Pixels to one unit.
    float scale() const {
        constexpr float share_of_area = 0.88f;
        const Vec2 pixels = area.high - area.low;
        return zoom * share_of_area *
               std::max(std::min(pixels.x / arena.x, pixels.y / arena.y), 1e-4f);
    }
    Vec2 centre() const { return arena / 2 + pan; }
    Vec2 to_pixels(Vec2 at) const { return (area.low + area.high) / 2 + (at - centre()) * scale(); }
    Vec2 to_plane(Vec2 pixel) const {
        return centre() + (pixel - (area.low + area.high) / 2) / scale();
    }
    ai::Box visible() const { return {to_plane(area.low), to_plane(area.high)}; }

    /// The middle of the view stays in the arena, or on its edge.
    void look_at(Vec2 at) { pan = ai::Box{-arena / 2, arena / 2}.clamped(at - arena / 2); }
    /// Zooms about `pixel`: the place under it does not move.
    void zoom_by(float factor, Vec2 pixel) {
        const Vec2 held = to_plane(pixel);
        zoom = std::clamp(zoom * factor, 0.5f, std::max(4.0f, length(arena) / 200));
        look_at(centre() + held - to_plane(pixel));
    }
    void show_whole_arena() {
        pan = {};
        zoom = 1;
    }
};

}  // namespace toroids::editor
