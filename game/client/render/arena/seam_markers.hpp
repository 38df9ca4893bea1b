// Marks the places on the screen's edge where a ship, a hostile shot or a rock is about to come
// through the seam.
#pragma once

#include "client/render/painter.hpp"
#include "view/frame.hpp"

namespace toroids {

struct SeamMarker {
    enum class Kind : std::uint8_t { Ship, Shot, Rock };

    Kind kind{};
    Vec2 at;       ///< The place on the edge, in the arena's coordinates.
    Vec2 inwards;  ///< The edge's unit normal, which points into the screen.
    Vec2 heading;  ///< The unit direction in which the marker points.
    float radius = 0;
    float urgency = 0;  ///< Rises from 0 to 1 as the object nears the seam.
    Colour colour;
};

std::vector<SeamMarker> seam_markers_of(const Frame& frame, const Assets& assets);

/// `painter` draws in arena units, and `ui_scale` is arena units per UI unit.
void draw_seam_markers(const Painter& painter, std::span<const SeamMarker> markers, float ui_scale);

}  // namespace toroids
