// The game's shapes and units, as Box2D wants them. Private to sim/physics.
#pragma once

#include <box2d/box2d.h>

#include "content/shape.hpp"

namespace toroids::physics {

/// Keeps bodies in Box2D's range of 0.1 to 10 m. A power of two, so converting loses nothing.
inline constexpr float units_a_metre = 32;

inline b2Vec2 to_metres(Vec2 v) { return {v.x / units_a_metre, v.y / units_a_metre}; }
inline Vec2 to_units(b2Vec2 v) { return Vec2{v.x, v.y} * units_a_metre; }

/// Calls `visit(const b2Shape&)` for each convex part of `shape`.
template <class Visit>
void for_each_fixture(const Shape& shape, Visit visit) {
    if (shape.outline.empty()) {
        b2CircleShape circle;
        circle.m_radius = shape.radius / units_a_metre;
        visit(circle);
    }
    for (const Shape::Slice slice : shape.slices) {
        BoundedVector<b2Vec2, b2_maxPolygonVertices> corners;
        for (const Vec2 corner : shape.piece(slice)) corners.push_back(to_metres(corner));
        b2PolygonShape polygon;
        polygon.Set(corners.begin(), static_cast<int32>(corners.size()));
        visit(polygon);
    }
}

}  // namespace toroids::physics
