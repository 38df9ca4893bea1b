// A uniform grid (cell-space partitioning) for neighbour queries: it finds the points near a
// position without testing all of them.
//
// Rebuild the grid whenever the points move: that is O(n), and reuses its memory. Queries replace
// the contents of `found` with indices into the points that the grid was built from. Their order
// never depends on where the cells fall, so shifting the world changes no result.
//
// The points are stored cell by cell and row by row, so a query reads a few contiguous runs of them
// and tests several at a time with SIMD. A point outside a bounded world is kept in the nearest
// cell, and is found like any other.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

class NeighbourGrid {
public:
    using Indices = std::vector<std::uint32_t>;

    /// Queries are fastest when `cell_size` is near their radius. An axis has at most 512 cells.
    /// Throws std::invalid_argument unless `cell_size` is positive.
    NeighbourGrid(const Space& space, float cell_size);

    void rebuild(std::span<const Point> points);
    /// Rebuilds from the Point that `position_of(item)` returns for each item.
    template <class Items, class GetPosition>
    void rebuild(const Items& items, GetPosition position_of) {
        points_.clear();
        for (const auto& item : items) points_.push_back(position_of(item));
        sort_into_cells();
    }

    /// Finds every point at most `radius` away, in index order.
    void within(Point centre, float radius, Indices& found) const;

    /// Calls `visit(index)` for every point at most `radius` away, which saves the sort that
    /// within() does. The points come in cell order, so use this only for a result that is
    /// independent of order.
    template <class Visit>
    void for_each_within(Point centre, float radius, Visit visit) const {
        QueryResultIndices found;
        collect_within(centre, radius, found);
        for (const std::uint32_t index : found) visit(index);
    }

    /// Finds the `count` nearest points, nearest first. Ties go to the lower index.
    void nearest(Point centre, std::size_t count, Indices& found) const;

    /// Finds every point that has an image at most `radius` away and at most `half_angle` off
    /// `facing`, in index order. A point at the apex counts.
    void in_cone(Point apex, Angle facing, Angle half_angle, float radius, Indices& found) const;

    /// Draws a radius query on Layer::Neighbours: the cells that it reads, and the points it finds.
    void show_query(Point centre, float radius, DebugSink debug) const;

    /// The points in cell order, for code that works on several at a time, as FlockSteering does.
    /// A *slot* is an index into these arrays. Each is padded, so that four can be read from any
    /// slot up to the number of points.
    struct Slots {
        Indices xs;
        Indices ys;
        Indices indices;  ///< Each point's index among those that the grid was built from.
    };
    const Slots& slots() const { return slots_; }

    /// Calls `visit(first, end)` for each run of slots in the cells that a radius query reads. A
    /// row of cells is one run, or two where it crosses a seam. A run may be empty.
    template <class Visit>
    void for_each_run(Point centre, float radius, Visit visit) const {
        const CellSpan across = cells_touched(space_.x(), centre.x, radius, columns_);
        const CellSpan down = cells_touched(space_.y(), centre.y, radius, rows_);
        const std::uint32_t end = across.first + across.count;
        for (std::uint32_t row = down.first; row < down.first + down.count; ++row) {
            const std::uint32_t* starts =
                &cell_start_[std::size_t{row < rows_ ? row : row - rows_} * columns_];
            visit(starts[across.first], starts[std::min(end, columns_)]);
            if (end > columns_) visit(starts[0], starts[end - columns_]);
        }
    }

private:
    // The cells along one axis that a query touches, each once. `first + count` may pass a seam.
    struct CellSpan {
        std::uint32_t first;
        std::uint32_t count;
    };
    using QueryResultIndices = SmallVector<std::uint32_t, 256>;
    class RadiusFilter;

    static CellSpan cells_touched(const Axis& axis, std::uint32_t centre, float radius,
                                  std::uint32_t cells);
    void sort_into_cells();
    void collect_within(Point centre, float radius, QueryResultIndices& found) const;

    Space space_;
    std::uint32_t columns_;
    std::uint32_t rows_;
    std::vector<Point> points_;
    Indices cell_of_point_;
    Slots slots_;
    Indices cell_start_;  // Each cell's first slot. One extra entry ends the last cell.
};

}  // namespace toroids::ai
