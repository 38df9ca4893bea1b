// Finds the points near a place without looking at all of them.
//
// Rebuild it whenever the points move: that is O(n), and reuses its memory. Queries replace the
// contents of `found` with indices into the points it was built from. Their order never depends on
// where the cells fall, so shifting the world changes no result.
//
// The points are stored cell by cell and row by row, so a query reads a few unbroken runs of them,
// several at a time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/space/torus.hpp"

namespace toroids::ai {

class NeighbourGrid {
public:
    using Indices = std::vector<std::uint32_t>;

    /// Queries are fastest when `cell_size` is near their radius.
    NeighbourGrid(const Torus& torus, float cell_size);

    void rebuild(std::span<const Point> points);
    /// From the Point that `where(thing)` gives for each.
    template <class Things, class Where>
    void rebuild(const Things& things, Where where) {
        points_.clear();
        for (const auto& thing : things) points_.push_back(where(thing));
        sort_into_cells();
    }

    /// Every point at most `radius` away, in index order.
    void within(Point centre, float radius, Indices& found) const;

    /// Calls `visit(index)` for the same points, which spares sorting them. They come in the order
    /// of the cells, so use it only for a result that is the same in any order.
    template <class Visit>
    void for_each_within(Point centre, float radius, Visit visit) const {
        FoundIndices found;
        gather(centre, radius, found);
        for (const std::uint32_t index : found) visit(index);
    }

    /// The `count` nearest points, nearest first; ties go to the lower index.
    void nearest(Point centre, std::size_t count, Indices& found) const;

    /// Every point with an image at most `radius` away and `half_angle` off `facing`, in index
    /// order. A point at the apex counts.
    void in_cone(Point apex, Angle facing, Angle half_angle, float radius, Indices& found) const;

    /// Draws a query by radius on Layer::Physics: the cells that it reads, and what it finds there.
    void show_query(Point centre, float radius, DebugSink debug) const;

private:
    using FoundIndices = SmallVector<std::uint32_t, 256>;
    class RadiusFilter;

    void sort_into_cells();
    void gather(Point centre, float radius, FoundIndices& found) const;

    Torus torus_;
    std::uint32_t columns_;
    std::uint32_t rows_;
    std::vector<Point> points_;
    // By slot: the points, grouped by cell, and the index of each.
    Indices xs_;
    Indices ys_;
    Indices indices_;
    Indices cell_start_;  // where each cell's slots begin; the last entry ends the last cell's
};

}  // namespace toroids::ai
