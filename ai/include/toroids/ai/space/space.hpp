// The world's shape: a rectangle that wraps on both axes (a torus), on one (a cylinder) or on
// neither (a flat map). An axis that does not wrap is *bounded*, and has an edge at each end.
//
// A Point is two 32-bit integers, so no place is more precise than another. Points have no
// arithmetic: only a Space can subtract them, and it always goes the short way. Code written this
// way cannot tell where a seam is, and gives the same bits when every Point is shifted by the same
// amount along the axes that wrap.
//
// Along an axis that wraps, everything repeats for ever, one arena apart. Each repeat is an
// *image*. displacement() finds the nearest image; a query about fast movement or long range must
// consider the others too.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "toroids/ai/space/axis.hpp"
#include "toroids/ai/space/vec2.hpp"

namespace toroids::ai {

/// A position. Make one with Space::point(), and read it with Space::coordinates().
struct Point {
    std::uint32_t x = 0;
    std::uint32_t y = 0;

    friend constexpr bool operator==(Point, Point) = default;
};

/// An axis-aligned bounding box of displacements.
struct Box {
    Vec2 low;
    Vec2 high;

    /// Returns the box that contains `a` and `b`, expanded by `margin` on every side.
    static Box around(Vec2 a, Vec2 b, float margin) {
        return {{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin},
                {std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin}};
    }

    bool holds(Vec2 v) const {
        // One minimum compiles to no branches, where four comparisons would be mispredicted.
        float least = v.x - low.x;
        least = std::min(least, high.x - v.x);
        least = std::min(least, v.y - low.y);
        least = std::min(least, high.y - v.y);
        return least >= 0;
    }
    /// Returns the vector in the box that is nearest to `v`.
    Vec2 clamped(Vec2 v) const {
        return {std::max(std::min(v.x, high.x), low.x), std::max(std::min(v.y, high.y), low.y)};
    }
};

/// The axes on which a space wraps. With `X`, the left and right sides are joined.
enum class Wrap : std::uint8_t { Both, X, Y, None };

/// The size and shape of the world. It is a small value, and does all arithmetic on Points.
class Space {
public:
    /// Throws std::invalid_argument unless both sides of `size` are positive and finite.
    Space(Vec2 size, Wrap wrap)
        : x_(size.x, wrap == Wrap::Both || wrap == Wrap::X),
          y_(size.y, wrap == Wrap::Both || wrap == Wrap::Y) {}

    const Axis& x() const { return x_; }
    const Axis& y() const { return y_; }
    Vec2 size() const { return {x_.side(), y_.side()}; }
    Wrap wrap() const {
        if (x_.wraps()) return y_.wraps() ? Wrap::Both : Wrap::X;
        return y_.wraps() ? Wrap::Y : Wrap::None;
    }
    bool has_edges() const { return !x_.wraps() || !y_.wraps(); }
    /// The distance between images on each axis. It is infinite on a bounded axis.
    Vec2 period() const { return {x_.period(), y_.period()}; }
    /// A displacement shorter than half of this is always the short way round.
    float shortest_period() const { return std::min(x_.period(), y_.period()); }

    /// Returns the shortest vector from one point to another. On a wrapping axis where they are
    /// exactly half an arena apart, the result is negative, whichever point is first.
    Vec2 displacement(Point from, Point to) const {
        return {x_.displacement(from.x, to.x), y_.displacement(from.y, to.y)};
    }
    float distance(Point a, Point b) const { return length(displacement(a, b)); }
    Angle bearing(Point from, Point to) const { return angle_of(displacement(from, to)); }

    /// `by` must be finite, and may be many arenas long. An edge does not stop the move: use
    /// clamped() to keep a point in the world.
    Point moved(Point from, Vec2 by) const {
        return {x_.moved(from.x, by.x), y_.moved(from.y, by.y)};
    }
    Point interpolate(Point from, Point to, float t) const {
        return moved(from, displacement(from, to) * t);
    }

    /// Returns the distance to the nearest edge: negative outside the world, and infinite on a
    /// torus.
    float edge_clearance(Point at) const;
    /// Returns the nearest point that is at least `margin` inside every edge.
    Point clamped(Point at, float margin = 0) const {
        return {x_.clamped(at.x, margin), y_.clamped(at.y, margin)};
    }
    /// Returns the displacements from `at` that end at least `margin` inside every edge. The box is
    /// infinite along an axis that wraps.
    Box room_around(Point at, float margin = 0) const;
    /// Returns the point in the world that is farthest from `at`: on a torus, its antipode.
    Point farthest_from(Point at) const;

    /// Treats `at` as an offset from the zero Point, and returns the point at that offset from
    /// `origin`. It is exact, so a map can be built once and used under any shift. `origin` must be
    /// zero on a bounded axis.
    static constexpr Point rebased(Point at, Point origin) {
        return {at.x + origin.x, at.y + origin.y};
    }

    /// Returns the point with the least summed squared distance to `points`, which must not be
    /// empty. It is right in every kind of space. The cost is O(n log n).
    static Point centroid(std::span<const Point> points);

    /// Returns flat coordinates, for files and screens. They are in [0, size] for a point in the
    /// world. To subtract two points, use displacement().
    Vec2 coordinates(Point at, Point origin = {}) const {
        return {x_.coordinate(at.x - origin.x), y_.coordinate(at.y - origin.y)};
    }
    Point point(Vec2 coordinates) const { return moved({}, coordinates); }

    /// Calls `visit(Vec2)` with each image of `offset` that lies in `box`, row by row.
    template <class Visit>
    void for_each_image(Vec2 offset, Box box, Visit visit) const {
        // Fast path: the box nearly always reaches no other image, and then no division is needed.
        if (box.low.x > offset.x - x_.period() && box.high.x < offset.x + x_.period() &&
            box.low.y > offset.y - y_.period() && box.high.y < offset.y + y_.period()) {
            if (box.holds(offset)) visit(offset);
            return;
        }
        const int first_column = x_.first_turn(offset.x, box.low.x);
        for (int row = y_.first_turn(offset.y, box.low.y); row <= y_.last_turn(); ++row) {
            const float down = offset.y + static_cast<float>(row) * y_.side();
            if (down > box.high.y) return;
            for (int column = first_column; column <= x_.last_turn(); ++column) {
                const float across = offset.x + static_cast<float>(column) * x_.side();
                if (across > box.high.x) break;
                visit(Vec2{across, down});
            }
        }
    }

    /// Calls `visit(Vec2)` with the coordinates of each copy of a shape that shows in the arena:
    /// two on a seam, four where two seams cross. `extent` bounds the shape, relative to `at`.
    template <class Visit>
    void for_each_visible_image(Point at, Box extent, Visit visit) const {
        for_each_image(coordinates(at), {-extent.high, size() - extent.low}, visit);
    }

private:
    Axis x_;
    Axis y_;
};

/// A space that wraps on both axes, as in Asteroids.
struct Torus : Space {
    explicit Torus(Vec2 extent) : Space(extent, Wrap::Both) {}
};

/// A circle moving in a straight line: the library's model of an agent, a target or an obstacle.
struct Mover {
    Point at;
    Vec2 velocity;  ///< In units per second.
    float radius = 0;
};

/// Returns `mover` after `seconds` at constant velocity. It passes through edges.
inline Mover advanced(const Space& space, Mover mover, float seconds) {
    mover.at = space.moved(mover.at, mover.velocity * seconds);
    return mover;
}

/// Puts a circle that overlaps an edge, or is beyond one, back against it. The circle loses the
/// part of its velocity that leads out of the world, and so slides along the edge.
Mover kept_inside(const Space& space, const Mover& mover);

}  // namespace toroids::ai
