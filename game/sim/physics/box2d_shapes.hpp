// Converts the game's shapes and units to Box2D's. Private to sim/physics.
#pragma once

#include <box2d/box2d.h>

#include "content/ships/collision_shape.hpp"

namespace toroids::physics {

/// Keeps bodies in Box2D's range of 0.1 to 10 m. A power of two, so converting loses nothing.
inline constexpr float units_per_metre = 32;

inline b2Vec2 to_metres(Vec2 v) { return {v.x / units_per_metre, v.y / units_per_metre}; }
inline Vec2 to_units(b2Vec2 v) { return Vec2{v.x, v.y} * units_per_metre; }

/// Builds the same polygon as b2PolygonShape::Set, starting from the rightmost corner. It skips
/// Set's convex hull search, which is most of the cost of a query, since a piece is already convex.
inline b2PolygonShape polygon_of(const ConvexPiece& piece) {
    const auto first = static_cast<std::size_t>(
        std::ranges::max_element(piece, {}, [](Vec2 v) { return std::pair(v.x, -v.y); }) -
        piece.begin());
    const auto corner = [&](std::size_t i) {
        return to_metres(piece[first + i < piece.size() ? first + i : first + i - piece.size()]);
    };
    b2PolygonShape polygon;
    polygon.m_count = static_cast<int32>(piece.size());
    for (std::size_t i = 0; i < piece.size(); ++i) {
        polygon.m_vertices[i] = corner(i);
        polygon.m_normals[i] = b2Cross(corner(i + 1) - corner(i), 1.0f);
        polygon.m_normals[i].Normalize();
        polygon.m_centroid += (1.0f / static_cast<float>(piece.size())) * corner(i);
    }
    return polygon;
}

/// Calls `visit(const b2Shape&)` for each convex part of `shape`.
template <class Visit>
void for_each_fixture(const CollisionShape& shape, Visit visit) {
    if (shape.outline.empty()) {
        b2CircleShape circle;
        circle.m_radius = shape.radius / units_per_metre;
        visit(circle);
    }
    for (const CollisionShape::OutlineSlice slice : shape.slices)
        visit(polygon_of(shape.piece(slice)));
}

}  // namespace toroids::physics
