// Finds the points near a place without looking at all of them.
//
// Rebuild it whenever the points move: that is O(n), and reuses its memory. Queries replace the
// contents of `found` with indices into the points it was built from. Their order never depends on
// where the cells fall, so shifting the world changes no result.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "toroids/ai/space/torus.hpp"

namespace toroids::ai {

class NeighbourGrid {
public:
    using Indices = std::vector<std::uint32_t>;

    /// Queries are fastest when `cell_size` is near their radius.
    NeighbourGrid(const Torus& torus, float cell_size);

    void rebuild(std::span<const Point> points);

    /// Every point at most `radius` away, in index order.
    void within(Point centre, float radius, Indices& found) const;

    /// The `count` nearest points, nearest first; ties go to the lower index.
    void nearest(Point centre, std::size_t count, Indices& found) const;

    /// Every point with an image at most `radius` away and `half_angle` off `facing`, in index
    /// order. A point at the apex counts.
    void in_cone(Point apex, Angle facing, Angle half_angle, float radius, Indices& found) const;

private:
    std::uint32_t cell_of(Point at) const;

    Torus torus_;
    std::uint32_t columns_;
    std::uint32_t rows_;
    std::vector<Point> points_;
    Indices by_cell_;     // point indices, grouped by cell
    Indices cell_start_;  // where each cell's group begins; the last entry ends the last group
};

}  // namespace toroids::ai
