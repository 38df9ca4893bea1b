// Space that wraps on both axes.
//
// A Point is two 32-bit fractions of the arena, so wrapping is integer overflow and no place is
// more precise than another. Points have no arithmetic: only a Torus can subtract them, and it
// always goes the short way. Code written this way cannot tell where the seam is, and gives the
// same bits when every Point is shifted by the same amount.
//
// Seen from any point, everything else repeats for ever, one arena apart. Each repeat is an
// *image*. displacement() finds the nearest; what moves or reaches far must consider the others.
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

/// An axis-aligned range of displacements.
struct Box {
    Vec2 low;
    Vec2 high;

    /// The box that holds `a` and `b`, with `margin` to spare all round.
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
    /// Both sides are positive.
    explicit Torus(Vec2 size)
        : size_(size),
          step_x_(size.x * 0x1p-32),
          step_y_(size.y * 0x1p-32),
          steps_x_(0x1p32 / size.x),
          steps_y_(0x1p32 / size.y) {}

    Vec2 size() const { return size_; }

    /// The shortest way from one point to another. Exactly half an arena apart, it is the
    /// negative way, whichever point is first.
    Vec2 displacement(Point from, Point to) const {
        return {to_units(static_cast<std::int32_t>(to.x - from.x), step_x_),
                to_units(static_cast<std::int32_t>(to.y - from.y), step_y_)};
    }
    float distance(Point a, Point b) const { return length(displacement(a, b)); }
    Angle bearing(Point from, Point to) const { return angle_of(displacement(from, to)); }

    /// `by` is finite, and may be many arenas long.
    Point moved(Point from, Vec2 by) const {
        return {from.x + to_fraction(by.x, steps_x_), from.y + to_fraction(by.y, steps_y_)};
    }
    Point interpolate(Point from, Point to, float t) const {
        return moved(from, displacement(from, to) * t);
    }

    /// `at`, which was measured from the zero Point, measured from `origin` instead. It is exact,
    /// so a map can be built once and used under any shift.
    static constexpr Point rebased(Point at, Point origin) {
        return {at.x + origin.x, at.y + origin.y};
    }

    /// The point with the least summed squared distance to `points`, of which there is at least
    /// one. O(n log n).
    static Point centroid(std::span<const Point> points);

    /// Flat coordinates in [0, size], for files and screens. Never subtract two of these.
    Vec2 coordinates(Point at, Point origin = {}) const {
        return {to_units(at.x - origin.x, step_x_), to_units(at.y - origin.y, step_y_)};
    }
    Point point(Vec2 coordinates) const { return moved({}, coordinates); }

    /// Calls `visit(Vec2)` with each image of `offset` that lies in `box`, row by row.
    template <class Visit>
    void for_each_image(Vec2 offset, Box box, Visit visit) const {
        // Nearly always the box reaches no other image, and there is nothing to divide.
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
    double step_x_;  // the units in one step of a Point
    double step_y_;
    double steps_x_;  // and the steps in a unit
    double steps_y_;
};

/// A circle moving in a straight line: how the library sees agents, targets and obstacles.
struct Mover {
    Point at;
    Vec2 velocity;  ///< units a second
    float radius = 0;
};

/// Where `mover` will be after `seconds`, if nothing disturbs it.
inline Mover advanced(const Torus& torus, Mover mover, float seconds) {
    mover.at = torus.moved(mover.at, mover.velocity * seconds);
    return mover;
}

}  // namespace toroids::ai
