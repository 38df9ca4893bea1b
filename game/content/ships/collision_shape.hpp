// The solid form of a ship, rock or wall. Box2D takes only convex polygons of up to eight corners,
// and aborts on a bad one, so an outline is checked and cut into such pieces before it gets there.
#pragma once

#include <optional>
#include <string>

#include "content/units.hpp"

namespace toroids {

/// Corners in clockwise order on screen, each in plain view of the origin. It may be concave.
using Outline = BoundedVector<Vec2, 16>;
using ConvexPiece = BoundedVector<Vec2, 8>;

struct CollisionShape {
    /// A slice of the outline: the origin, and `corners` corners from `first` on.
    struct OutlineSlice {
        std::uint8_t first = 0;
        std::uint8_t corners = 0;
    };

    Outline outline;  ///< empty for a circle
    BoundedVector<OutlineSlice, Outline::capacity()> slices;
    float radius = 0;  ///< of the circle round the origin that holds it
    float area = 0;

    ConvexPiece piece(OutlineSlice slice) const;
};

/// What is wrong with an outline and how to mend it, or nothing if it is sound.
std::optional<std::string> outline_fault(const Outline& outline);

/// Throws std::invalid_argument if the outline has a fault.
CollisionShape polygon_shape(const Outline& outline);
CollisionShape circle_shape(float radius);

float area_of(const Outline& outline);

}  // namespace toroids
