// Draws shapes of the ArenaPlane into the current ImGui window. Places and radii are in the arena's
// units. Widths of lines are multiples of a thin line's, whatever the zoom.
#pragma once

#include "client/lab/widgets.hpp"
#include "editor/map_camera.hpp"

namespace toroids::editor {

inline constexpr Colour map_background = palette::panel;

struct MapPainter {
    const MapCamera& camera;
    Vec2 shift;            ///< Added to every place, to draw another image of it.
    float brightness = 1;  ///< Copies of the arena are dimmer.

    Vec2 pixel(Vec2 at) const { return camera.to_pixels(at + shift); }
    /// The length in units of something that is `ems` lines of text long.
    float units(float ems) const { return ems * lab::em() / camera.scale(); }

    void line(std::span<const Vec2> points, Colour colour, float width = 1) const;
    void line(std::initializer_list<Vec2> points, Colour colour, float width = 1) const {
        line({points.begin(), points.size()}, colour, width);
    }
    void dashes(std::span<const Vec2> points, Colour colour, float width = 1) const;
    void arrow(Vec2 from, Vec2 to, Colour colour) const;
    /// Fills all that is within `radius` of the line.
    void thick_line(std::span<const Vec2> points, float radius, Colour colour) const;
    /// The polygon must be convex.
    void fill(std::span<const Vec2> points, Colour colour, float opacity) const;
    void box(ai::Box area, Colour colour, float opacity) const;
    /// Centres the text under `at`.
    void label(Vec2 at, const std::string& text, Colour colour) const;

private:
    ImU32 shade(Colour colour, float opacity = 1) const {
        return lab::imgui_colour(mix(map_background, colour, brightness), opacity);
    }
};

/// Both return a closed line: its last point is its first.
Polyline circle_points(Vec2 centre, float radius, int sides = 48);
Polyline rock_points(Vec2 centre, float radius);

}  // namespace toroids::editor
