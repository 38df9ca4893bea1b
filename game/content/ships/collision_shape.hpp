// The collision shape of a ship, rock or wall. Box2D takes only convex polygons of up to eight
// corners, and aborts on a bad one, so an outline is first validated and decomposed into such
// pieces.
#pragma once

#include <optional>
#include <string>

#include "content/units.hpp"

namespace toroids {

/// A star-shaped polygon, which may be concave: its corners are in clockwise order on screen, and
/// each is visible from the origin.
using PolygonOutline = BoundedVector<Vec2, 16>;
using ConvexPiece = BoundedVector<Vec2, 8>;

struct CollisionShape {
    /// A convex slice of the outline: the origin, and `corners` corners starting at index `first`.
    struct OutlineSlice {
        std::uint8_t first = 0;
        std::uint8_t corners = 0;
    };

    PolygonOutline outline;  ///< Empty for a circle.
    BoundedVector<OutlineSlice, PolygonOutline::capacity()> slices;
    float radius = 0;  ///< The radius of the bounding circle about the origin.
    float area = 0;

    ConvexPiece piece(OutlineSlice slice) const;
};

/// Returns what is wrong with an outline and how to fix it, or nothing if the outline is valid.
std::optional<std::string> outline_error(const PolygonOutline& outline);

/// Throws std::invalid_argument if the outline is invalid.
CollisionShape polygon_shape(const PolygonOutline& outline);
CollisionShape circle_shape(float radius);

float area_of(const PolygonOutline& outline);

}  // namespace toroids
