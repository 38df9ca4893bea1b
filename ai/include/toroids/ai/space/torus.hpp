// Toroidal (wrap-around) space: the arena wraps on both axes.
//
// A Point is two 32-bit fractions of the arena, so wrapping is integer overflow and no place is
// more precise than another. Points have no arithmetic: only a Torus can subtract them, and it
// always goes the short way. Code written this way cannot tell where the seam is, and gives the
// same bits when every Point is shifted by the same amount.
//
// Seen from any point, everything else repeats for ever, one arena apart. Each repeat is an
// *image*. displacement() finds the nearest image; a query about fast movement or long range must
// consider the others too.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "toroids/ai/space/vec2.hpp"

namespace toroids::ai {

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
        return std::min({v.x - low.x, high.x - v.x, v.y - low.y, high.y - v.y}) >= 0;
    }
};

class Torus {
public:
    /// Both sides of `size` must be positive.
    explicit Torus(Vec2 size)
        : size_(size),
          units_per_step_x_(size.x * 0x1p-32),
          units_per_step_y_(size.y * 0x1p-32),
          steps_per_unit_x_(0x1p32 / size.x),
          steps_per_unit_y_(0x1p32 / size.y) {}

    Vec2 size() const { return size_; }

    /// Returns the shortest vector from one point to another. On an axis where they are exactly
    /// half an arena apart, the result is negative, whichever point is first.
    Vec2 displacement(Point from, Point to) const {
        return {to_units(static_cast<std::int32_t>(to.x - from.x), units_per_step_x_),
                to_units(static_cast<std::int32_t>(to.y - from.y), units_per_step_y_)};
    }
    float distance(Point a, Point b) const { return length(displacement(a, b)); }
    Angle bearing(Point from, Point to) const { return angle_of(displacement(from, to)); }

    /// `by` must be finite, and may be many arenas long.
    Point moved(Point from, Vec2 by) const {
        return {from.x + to_fraction(by.x, steps_per_unit_x_),
                from.y + to_fraction(by.y, steps_per_unit_y_)};
    }
    Point interpolate(Point from, Point to, float t) const {
        return moved(from, displacement(from, to) * t);
    }

    /// Treats `at` as an offset from the zero Point, and returns the point at that offset from
    /// `origin`. It is exact, so a map can be built once and used under any shift.
    static constexpr Point rebased(Point at, Point origin) {
        return {at.x + origin.x, at.y + origin.y};
    }

    /// Returns the point with the least summed squared distance to `points`, which must not be
    /// empty. The cost is O(n log n).
    static Point centroid(std::span<const Point> points);

    /// Returns flat coordinates in [0, size], for files and screens. Never subtract two of these.
    Vec2 coordinates(Point at, Point origin = {}) const {
        return {to_units(at.x - origin.x, units_per_step_x_),
                to_units(at.y - origin.y, units_per_step_y_)};
    }
    Point point(Vec2 coordinates) const { return moved({}, coordinates); }

    /// Calls `visit(Vec2)` with each image of `offset` that lies in `box`, row by row.
    template <class Visit>
    void for_each_image(Vec2 offset, Box box, Visit visit) const {
        // Fast path: the box nearly always reaches no other image, and then no division is needed.
        if (box.low.x > offset.x - size_.x && box.high.x < offset.x + size_.x &&
            box.low.y > offset.y - size_.y && box.high.y < offset.y + size_.y) {
            if (box.holds(offset)) visit(offset);
            return;
        }
        const int left = static_cast<int>(std::ceil((box.low.x - offset.x) / size_.x));
        const int top = static_cast<int>(std::ceil((box.low.y - offset.y) / size_.y));
        for (int row = top;; ++row) {
            const float y = offset.y + static_cast<float>(row) * size_.y;
            if (y > box.high.y) return;
            for (int column = left;; ++column) {
                const float x = offset.x + static_cast<float>(column) * size_.x;
                if (x > box.high.x) break;
                visit(Vec2{x, y});
            }
        }
    }

    /// Calls `visit(Vec2)` with the coordinates of each copy of a shape that shows in the arena:
    /// two on an edge, four in a corner. `extent` bounds the shape, relative to `at`.
    template <class Visit>
    void for_each_visible_image(Point at, Box extent, Visit visit) const {
        for_each_image(coordinates(at), {-extent.high, size_ - extent.low}, visit);
    }

private:
    static float to_units(double fraction, double step) {
        return static_cast<float>(fraction * step);
    }
    static std::uint32_t to_fraction(float units, double steps) {
        return static_cast<std::uint32_t>(std::llrint(units * steps));
    }

    Vec2 size_;
    // A step is the smallest change in a Point's coordinate.
    double units_per_step_x_;
    double units_per_step_y_;
    double steps_per_unit_x_;
    double steps_per_unit_y_;
};

/// A circle moving in a straight line: the library's model of an agent, a target or an obstacle.
struct Mover {
    Point at;
    Vec2 velocity;  ///< In units per second.
    float radius = 0;
};

/// Returns `mover` after `seconds` at constant velocity.
inline Mover advanced(const Torus& torus, Mover mover, float seconds) {
    mover.at = torus.moved(mover.at, mover.velocity * seconds);
    return mover;
}

}  // namespace toroids::ai
