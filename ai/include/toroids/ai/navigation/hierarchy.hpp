// The abstract graph for hierarchical pathfinding. As in HPA*, the tiles are cut into square
// clusters, and a change rebuilds only the clusters near it. Unlike HPA*, one graph serves agents
// of every radius, and neither building it nor refining a path needs a search.
//
// A watershed on clearance divides each cluster into *basins*. A basin has a peak, which is its
// tile farthest from the walls, and every other tile has an uphill step that leads towards the peak
// and never gets nearer to a wall. So an agent that fits on two tiles of a basin can get from one
// to the other, by going up and then down. The basins are the graph's nodes. The edge from one to
// another is the widest step between them, so the graph has a path for an agent just when the tiles
// do.
//
// A basin's tiles all have the same cost. A tile in a current, which cannot be left by the way it
// was entered, is a basin by itself.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "toroids/ai/core/copy_on_write.hpp"
#include "toroids/ai/navigation/tile_map.hpp"

namespace toroids::ai {

/// An edge of the hierarchy: a step from a tile of one basin to a tile of another.
struct BasinEdge {
    Cell from;
    Cell to;
    Edge edge;  ///< Leads to the other basin, and has the cost and clearance of the step alone.
};

/// Basins have NodeIds of their own, which are not consecutive and last until the next update.
class Hierarchy {
public:
    static constexpr std::uint32_t cluster_side = 2 * TileMap::chunk_side;  ///< In tiles.

    Hierarchy() = default;
    explicit Hierarchy(const TileMap& tiles);

    /// Whether a map is worth searching this way. With fewer than three clusters round an axis that
    /// wraps, the edges cannot tell one way round from the other.
    static bool suits(const CellGrid& tiles) {
        return (!tiles.space.x().wraps() || tiles.columns > 2 * cluster_side) &&
               (!tiles.space.y().wraps() || tiles.rows > 2 * cluster_side);
    }

    /// Rebuilds what depends on the given chunks of `tiles`.
    void update(const TileMap& tiles, std::span<const Cell> changed_chunks);

    /// The basin that holds a tile. A tile whose centre is in a wall has none.
    std::optional<NodeId> basin_of(Cell tile) const {
        const std::uint32_t cluster = cluster_of(tile);
        const std::uint16_t number = (*basins_)[cluster]->numbers[slot(tile)];
        return number == no_basin ? std::nullopt : std::optional(basin_id(cluster, number));
    }
    Cell peak(NodeId basin) const { return (*basins_)[cluster_of(basin)]->peaks[number_of(basin)]; }
    /// The next tile towards the peak of a tile's basin. A peak leads to itself.
    Cell uphill(Cell tile) const {
        const std::uint32_t next = (*basins_)[cluster_of(tile)]->uphill[slot(tile)];
        return tile_in(corner_of(tile), next);
    }
    std::span<const BasinEdge> edges(NodeId basin) const {
        const ClusterEdges& cluster = *(*edges_)[cluster_of(basin)];
        const std::size_t first = cluster.first[number_of(basin)];
        return std::span(cluster.edges).subspan(first, cluster.first[number_of(basin) + 1] - first);
    }

    /// The top left tile of the cluster that holds `tile`.
    static Cell corner_of(Cell tile) {
        return {tile.column / cluster_side * cluster_side, tile.row / cluster_side * cluster_side};
    }
    /// The tiles of a basin, row by row.
    std::vector<Cell> tiles_of(NodeId basin) const;

private:
    static constexpr std::uint32_t cluster_tiles = cluster_side * cluster_side;
    static constexpr std::uint16_t no_basin = 0xffff;

    // The arrays are indexed by a tile's slot, which is its place in the cluster.
    struct ClusterBasins {
        std::array<std::uint16_t, cluster_tiles> numbers{};
        std::array<std::uint8_t, cluster_tiles> uphill{};
        std::vector<Cell> peaks;  // Indexed by basin number.
    };
    struct ClusterEdges {
        std::vector<BasinEdge> edges;
        std::vector<std::uint16_t> first;  // Where each basin's edges start, and then their end.
    };
    class Watershed;

    static std::uint32_t slot(Cell tile) {
        return tile.row % cluster_side * cluster_side + tile.column % cluster_side;
    }
    static Cell tile_in(Cell corner, std::uint32_t slot) {
        return {corner.column + slot % cluster_side, corner.row + slot / cluster_side};
    }
    std::uint32_t cluster_of(Cell tile) const {
        return tile.row / cluster_side * clusters_.columns + tile.column / cluster_side;
    }
    Cell corner_of_cluster(std::uint32_t cluster) const {
        const Cell place = clusters_.cell(cluster);
        return {place.column * cluster_side, place.row * cluster_side};
    }
    // Most clusters have few basins, so this order keeps the ids, and a search's records, dense.
    NodeId basin_id(std::uint32_t cluster, std::uint32_t number) const {
        return static_cast<NodeId>(number * clusters_.size() + cluster);
    }
    std::uint32_t cluster_of(NodeId basin) const {
        return static_cast<std::uint32_t>(basin) % clusters_.size();
    }
    std::uint32_t number_of(NodeId basin) const {
        return static_cast<std::uint32_t>(basin) / clusters_.size();
    }
    ClusterEdges find_edges(const TileMap& tiles, std::uint32_t cluster) const;

    CellGrid clusters_;  // Used only for counting and for finding neighbours.
    CopyOnWrite<std::vector<CopyOnWrite<ClusterBasins>>> basins_;
    CopyOnWrite<std::vector<CopyOnWrite<ClusterEdges>>> edges_;
};

}  // namespace toroids::ai
