// The world as wrapped tiles, each joined to its eight neighbours. An edge is measured against the
// terrain itself, so an agent that fits an edge can fly it.
//
// Tiles are counted from an origin, and not from the seam. Building is linear in the tiles times
// the walls; copies share the graph.
#pragma once

#include <memory>
#include <optional>

#include "toroids/ai/navigation/graph.hpp"
#include "toroids/ai/navigation/terrain.hpp"

namespace toroids::ai {

class TileMap {
public:
    /// Tiles are as near to `tile_size` as fits the arena. Clearances are measured up to `widest`.
    TileMap(const Terrain& terrain, float tile_size, float widest);

    /// The map of the same terrain with every point rebased (Torus::rebased) to `origin`.
    TileMap rebased(Point origin) const;

    const Graph& graph() const { return shared_->graph; }
    Vec2 tile_size() const;

    NodeId tile_at(Point at) const;
    Point centre(NodeId tile) const;
    /// From the tile's centre to the nearest wall.
    float clearance(NodeId tile) const {
        return shared_->clearance[static_cast<std::size_t>(tile)];
    }

    /// The nearest tile with room for `radius` that `at` can see, if one is close by.
    /// One that the circle can be flown to (or from, when `arriving`) is preferred.
    std::optional<NodeId> way_in(const Terrain& terrain, Point at, float radius,
                                 bool arriving = false) const;

    /// The cost between two tiles if nothing were in the way: the estimate for A*.
    float open_cost(NodeId from, NodeId to) const;

private:
    struct SharedTiles {
        Graph graph;
        std::vector<float> clearance;
    };

    NodeId beside(NodeId tile, int right, int down) const;
    std::vector<NodeId> ring_round(Point at, int ring) const;  // nearest first

    Torus torus_;
    Point origin_;
    std::uint32_t columns_;
    std::uint32_t rows_;
    std::shared_ptr<const SharedTiles> shared_;
};

}  // namespace toroids::ai
