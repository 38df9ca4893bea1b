#include "toroids/ai/space/torus.hpp"

#include <cassert>
#include <limits>

#include "toroids/ai/core/small_vector.hpp"

namespace toroids::ai {
namespace {

// Returns the mean of one coordinate on a circle. Cut the circle between two neighbouring points
// and lay it flat: of those n flat means, the one with the least variance is the answer. Measuring
// from the first point keeps ties, and rounding, independent of where the seam is.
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

Point Torus::centroid(std::span<const Point> points) {
    assert(!points.empty());
    return {circular_mean(points, &Point::x), circular_mean(points, &Point::y)};
}

}  // namespace toroids::ai
