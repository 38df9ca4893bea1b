// A tile graph (navigation grid) that wraps, with each tile joined to its eight neighbours. An
// edge's clearance is measured against the terrain itself, so an agent that fits an edge can fly
// along it.
//
// Tiles are counted from an origin, and not from the seam. Building takes O(tiles * walls) time.
// Copies share the graph.
#pragma once

#include <memory>
#include <optional>

#include "toroids/ai/navigation/graph.hpp"
#include "toroids/ai/navigation/terrain.hpp"

namespace toroids::ai {

class TileMap {
public:
    /// Tiles are as near to `tile_size` as fits the arena. Clearances are measured up to
    /// `max_clearance`.
    TileMap(const Terrain& terrain, float tile_size, float max_clearance);

    /// The map of the same terrain with every point rebased (Space::rebased) to `origin`.
    TileMap rebased(Point origin) const;

    const Graph& graph() const { return shared_->graph; }
    Vec2 tile_size() const;

    NodeId tile_at(Point at) const;
    Point centre(NodeId tile) const;
    /// The distance from the tile's centre to the nearest wall.
    float clearance(NodeId tile) const {
        return shared_->clearance[static_cast<std::size_t>(tile)];
    }

    /// The nearest tile that has clearance for `radius` and a line of sight from `at`, if there is
    /// one close by. Prefers a tile that the circle can fly to (or from, when `arriving`).
    std::optional<NodeId> entry_tile(const Terrain& terrain, Point at, float radius,
                                     bool arriving = false) const;

    /// The cost between two tiles if nothing were in the way: the heuristic for A*.
    float octile_distance(NodeId from, NodeId to) const;

private:
    struct SharedTileGraph {
        Graph graph;
        std::vector<float> clearance;
    };

    NodeId neighbour_tile(NodeId tile, int right, int down) const;
    std::vector<NodeId> tiles_in_ring(Point at, int ring) const;  // Sorted nearest first.

    Space space_;
    Point origin_;
    std::uint32_t columns_;
    std::uint32_t rows_;
    std::shared_ptr<const SharedTileGraph> shared_;
};

}  // namespace toroids::ai
