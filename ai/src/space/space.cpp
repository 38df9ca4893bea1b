#include "toroids/ai/space/space.hpp"

#include <cassert>
#include <limits>
#include <stdexcept>
#include <utility>

#include "toroids/ai/core/small_vector.hpp"

namespace toroids::ai {
namespace {

// Returns the mean of one coordinate on a circle. Cut the circle between two neighbouring points
// and lay it flat: of those n flat means, the one with the least variance is the answer. Measuring
// from the first point keeps ties, and rounding, independent of where the seam is. A bounded axis
// uses less than half of the circle, so there this is the ordinary mean.
std::uint32_t circular_mean(std::span<const Point> points, std::uint32_t Point::* axis) {
    const std::uint32_t anchor = points.front().*axis;
    SmallVector<double, 32> turns;
    double sum = 0;
    double sum_of_squares = 0;
    for (const Point& point : points) {
        const double turn = (point.*axis - anchor) * 0x1p-32;
        turns.push_back(turn);
        sum += turn;
        sum_of_squares += turn * turn;
    }
    std::ranges::sort(turns);

    const auto count = static_cast<double>(points.size());
    double best_mean = 0;
    double min_spread = std::numeric_limits<double>::infinity();
    for (const double first : turns) {
        const double spread = sum_of_squares - sum * sum / count;
        if (spread < min_spread) {
            min_spread = spread;
            best_mean = sum / count;
        }
        // Move the cut past `first`, which becomes the last point, one turn on.
        sum += 1;
        sum_of_squares += 2 * first + 1;
    }
    return anchor + static_cast<std::uint32_t>(std::llrint(best_mean * 0x1p32));
}

}  // namespace

Axis::Axis(float side, bool wraps)
    : side_(side),
      period_(wraps ? side : std::numeric_limits<float>::infinity()),
      side_bits_(wraps ? 32 : bounded_bits),
      units_per_step_(side / (wraps ? 0x1p32 : bounded_steps)),
      steps_per_unit_((wraps ? 0x1p32 : bounded_steps) / side) {
    if (!std::isfinite(side) || side <= 0)
        throw std::invalid_argument("each side of a space must be positive and finite");
}

std::uint32_t Axis::moved_on_interval(std::uint32_t from, float by) const {
    const double unlimited = static_cast<std::int32_t>(from) + by * steps_per_unit_;
    return static_cast<std::uint32_t>(
        std::llrint(std::clamp(unlimited, -15 * bounded_steps, 16 * bounded_steps)));
}

float Space::edge_clearance(Point at) const {
    const auto on = [](const Axis& axis, std::uint32_t position) {
        if (axis.wraps()) return std::numeric_limits<float>::infinity();
        return std::min(axis.coordinate(position), axis.side() - axis.coordinate(position));
    };
    return std::min(on(x_, at.x), on(y_, at.y));
}

Box Space::room_around(Point at, float margin) const {
    const auto on = [margin](const Axis& axis, std::uint32_t position) {
        constexpr float unlimited = std::numeric_limits<float>::infinity();
        if (axis.wraps()) return std::pair(-unlimited, unlimited);
        const float inset = std::min(margin, axis.side() / 2);
        const float from = axis.coordinate(position);
        return std::pair(inset - from, axis.side() - inset - from);
    };
    const auto [left, right] = on(x_, at.x);
    const auto [top, bottom] = on(y_, at.y);
    return {{left, top}, {right, bottom}};
}

Point Space::farthest_from(Point at) const {
    const auto on = [](const Axis& axis, std::uint32_t position) {
        if (axis.wraps()) return axis.moved(position, axis.side() / 2);
        return axis.moved(0, axis.coordinate(position) < axis.side() / 2 ? axis.side() : 0);
    };
    return {on(x_, at.x), on(y_, at.y)};
}

Point Space::centroid(std::span<const Point> points) {
    assert(!points.empty());
    return {circular_mean(points, &Point::x), circular_mean(points, &Point::y)};
}

Mover kept_inside(const Space& space, const Mover& mover) {
    if (!space.has_edges()) return mover;
    const Point inside = space.clamped(mover.at, mover.radius);
    const Vec2 back = space.displacement(mover.at, inside);
    return {inside,
            {back.x * mover.velocity.x < 0 ? 0 : mover.velocity.x,
             back.y * mover.velocity.y < 0 ? 0 : mover.velocity.y},
            mover.radius};
}

}  // namespace toroids::ai
