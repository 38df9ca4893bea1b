// A tile graph (navigation grid), with each tile joined to its eight neighbours, across the seams
// of a space that wraps. An edge's clearance is measured against the terrain itself, so an agent
// that fits an edge can fly along it.
//
// Tiles are counted from an origin, and not from the seam. They are stored in square chunks. A
// change measures only the chunks near it again, and copies share all the others.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "toroids/ai/core/copy_on_write.hpp"
#include "toroids/ai/navigation/cell_grid.hpp"
#include "toroids/ai/navigation/graph.hpp"
#include "toroids/ai/navigation/terrain.hpp"

namespace toroids::ai {

/// A step from a tile to one of its neighbours.
struct TileStep {
    int right = 0;
    int down = 0;
};

inline constexpr std::array<TileStep, 8> tile_steps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

struct Tile {
    float clearance = 0;  ///< The distance from the centre to the nearest wall or edge.
    float cost = 1;       ///< The cost of each unit of distance travelled in this tile.
    /// The clearance along each of `tile_steps`, or zero where that step cannot be taken.
    std::array<float, tile_steps.size()> step_clearances{};

    friend bool operator==(const Tile&, const Tile&) = default;
};

class TileMap {
public:
    static constexpr std::uint32_t chunk_side = 8;  ///< In tiles.
    static constexpr std::uint32_t max_tiles_along = 4096;

    /// Tiles are as near to `tile_size` as fits the space. Clearances are measured up to
    /// `max_clearance`. Throws std::invalid_argument unless both are positive and finite, and each
    /// side has at most `max_tiles_along` tiles.
    TileMap(const Terrain& terrain, float tile_size, float max_clearance);

    /// The map of the same terrain with every point rebased (Space::rebased) to `origin`.
    TileMap rebased(Point origin) const;

    /// Measures the tiles again after `changed` was added to `terrain`, or removed from it. Returns
    /// the chunks that differ as a result.
    std::vector<Cell> update(const Terrain& terrain, const Wall& changed);
    void set_cost(Cell tile, float cost);
    /// Adds the chunk that holds `tile` to `chunks`, unless it is there already.
    static void add_chunk_of(Cell tile, std::vector<Cell>& chunks);

    /// The tiles' geometry. A tile's NodeId is its index in this grid.
    const CellGrid& grid() const { return grid_; }
    std::size_t size() const { return grid_.size(); }
    Vec2 tile_size() const { return tile_size_; }
    float max_clearance() const { return max_clearance_; }
    /// The clearance that a route keeps even for an agent of no size. Nearer than this to a wall of
    /// no thickness, rounding would decide which side a point is on.
    float min_clearance() const { return std::min(tile_size_.x / 256, max_clearance_); }

    NodeId node(Cell cell) const { return static_cast<NodeId>(grid_.index(cell)); }
    Cell cell(NodeId tile) const { return grid_.cell(static_cast<std::uint32_t>(tile)); }
    NodeId tile_at(Point at) const { return node(grid_.cell_at(at)); }
    Point centre(NodeId tile) const { return grid_.centre(cell(tile)); }
    const Tile& operator[](Cell cell) const { return (*(*chunks_)[chunk_index(cell)])[slot(cell)]; }
    /// The distance from the tile's centre to the nearest wall or edge.
    float clearance(NodeId tile) const { return (*this)[cell(tile)].clearance; }

    /// The tile that one of `tile_steps` leads to. The step must not cross an edge of the space.
    Cell neighbour(Cell from, std::size_t step) const {
        const auto along = [](std::uint32_t index, int by, std::uint32_t count) {
            if (by == 0) return index;
            if (by < 0) return (index == 0 ? count : index) - 1;
            return index + 1 == count ? 0 : index + 1;
        };
        return {along(from.column, tile_steps[step].right, grid_.columns),
                along(from.row, tile_steps[step].down, grid_.rows)};
    }
    float step_length(std::size_t step) const { return step_lengths_[step]; }

    /// A step costs its length, times the mean cost of its two tiles.
    float step_cost(Cell from, std::size_t step) const {
        if (!has_costs()) return step_lengths_[step];
        return step_lengths_[step] * ((*this)[from].cost + (*this)[neighbour(from, step)].cost) / 2;
    }

    /// Calls `visit(const Edge&)` for each step that can be taken from a tile.
    template <class Visit>
    void for_each_edge(NodeId from, Visit visit) const {
        const Cell here = cell(from);
        const Tile& tile = (*this)[here];
        // Away from the sides and from costs, a step only adds a constant to the index.
        const bool is_plain = !has_costs() && here.column > 0 && here.row > 0 &&
                              here.column + 1 < grid_.columns && here.row + 1 < grid_.rows;
        for (std::size_t step = 0; step < tile_steps.size(); ++step) {
            Edge edge{static_cast<NodeId>(static_cast<std::uint32_t>(from) + step_offsets_[step]),
                      step_lengths_[step], tile.step_clearances[step]};
            if (edge.clearance <= 0) continue;
            if (!is_plain)
                edge = {node(neighbour(here, step)), step_cost(here, step), edge.clearance};
            visit(edge);
        }
    }

    /// Whether any tile costs more than 1.
    bool has_costs() const { return costly_tiles_ > 0; }
    /// The sum, over the tiles that `path` crosses, of its length in each times the tile's cost.
    float cost_along(Segment path) const;

    /// The nearest tile that has clearance for `radius` and a line of sight from `at`, if there is
    /// one close by. Prefers a tile that the circle can fly to (or from, when `arriving`).
    std::optional<NodeId> entry_tile(const Terrain& terrain, Point at, float radius,
                                     bool arriving = false) const;
    /// The nearest tile that has clearance for `radius`, in sight or not, if there is one close by.
    std::optional<NodeId> nearest_tile(Point at, float radius) const;

    /// The cost between two tiles if nothing were in the way: the heuristic for A*.
    float octile_distance(Cell from, Cell to) const {
        const auto apart = [](std::uint32_t a, std::uint32_t b, std::uint32_t count, bool wraps) {
            const std::uint32_t flat = std::max(a, b) - std::min(a, b);
            return static_cast<float>(wraps ? std::min(flat, count - flat) : flat);
        };
        const float across = apart(from.column, to.column, grid_.columns, grid_.space.x().wraps());
        const float down = apart(from.row, to.row, grid_.rows, grid_.space.y().wraps());
        const float diagonal = std::min(across, down);
        return diagonal * step_lengths_[4] + (across - diagonal) * tile_size_.x +
               (down - diagonal) * tile_size_.y;
    }
    float octile_distance(NodeId from, NodeId to) const {
        return octile_distance(cell(from), cell(to));
    }

private:
    using Chunk = std::array<Tile, std::size_t{chunk_side} * chunk_side>;

    std::size_t chunk_index(Cell tile) const {
        return tile.row / chunk_side * chunk_columns_ + tile.column / chunk_side;
    }
    static std::size_t slot(Cell tile) {
        return tile.row % chunk_side * chunk_side + tile.column % chunk_side;
    }
    // Measures the clearances of the chunk at `place` into `chunk`, and leaves its costs alone.
    void measure(const Terrain& terrain, Cell place, Chunk& chunk) const;
    std::vector<NodeId> tiles_in_ring(Point at, int ring) const;  // Sorted nearest first.
    int last_ring(float radius) const;  // The farthest ring that counts as close by.

    CellGrid grid_;
    Vec2 tile_size_;
    float max_clearance_;
    std::uint32_t chunk_columns_;
    std::array<float, tile_steps.size()> step_lengths_{};
    std::array<std::uint32_t, tile_steps.size()> step_offsets_{};  // Modulo 2^32.
    std::size_t costly_tiles_ = 0;
    CopyOnWrite<std::vector<CopyOnWrite<Chunk>>> chunks_;
};

}  // namespace toroids::ai
