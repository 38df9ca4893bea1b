// The two graphs that a route is searched on. Each adds a map's links to its own edges, and turns a
// path of its own nodes back into a path of tiles.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "toroids/ai/navigation/nav_map.hpp"
#include "toroids/ai/navigation/search.hpp"

namespace toroids::ai {

struct PathTile {
    Cell cell;
    const Link* link = nullptr;  ///< The link that leads here, or null for an ordinary step.
};

class LinkedTileGraph {
public:
    LinkedTileGraph(const TileMap& tiles, const LinkTable& links) : tiles_(tiles), links_(links) {}

    std::optional<NodeId> node_at(Cell tile, float /*radius*/) const { return tiles_.node(tile); }
    Cell place_of(NodeId tile) const { return tiles_.cell(tile); }

    template <class Visit>
    void for_each_edge(NodeId from, Visit visit) const {
        tiles_.for_each_edge(from, visit);
        if (links_.edges().empty()) return;
        for (const LinkEdge& link : links_.leaving(from, from)) visit(link.edge);
    }

    /// Returns the tile that the edge between two nodes leads to.
    PathTile take_edge(std::vector<Cell>& path, NodeId from, NodeId to, Clearance clearance) const;
    void end_path(std::vector<Cell>& /*path*/, NodeId /*last*/, float /*radius*/) const {}

private:
    const TileMap& tiles_;
    const LinkTable& links_;
};

/// An edge costs the way from one basin's peak to the next. The start and the goal stand in for the
/// peaks of their basins.
class LinkedBasinGraph {
public:
    LinkedBasinGraph(const TileMap& tiles, const Hierarchy& hierarchy, const LinkTable& links,
                     Cell start, Cell goal)
        : tiles_(tiles),
          hierarchy_(hierarchy),
          links_(links),
          start_(start),
          goal_(goal),
          start_basin_(hierarchy.basin_of(start)),
          goal_basin_(hierarchy.basin_of(goal)) {}

    std::optional<NodeId> node_at(Cell tile, float radius) const {
        return tiles_[tile].clearance >= radius ? hierarchy_.basin_of(tile) : std::nullopt;
    }
    Cell place_of(NodeId basin) const {
        if (basin == goal_basin_) return goal_;
        return basin == start_basin_ ? start_ : hierarchy_.peak(basin);
    }

    template <class Visit>
    void for_each_edge(NodeId from, Visit visit) const {
        for_each_exit(from, std::nullopt,
                      [&](const BasinEdge& exit, const Link*) { visit(exit.edge); });
    }

    /// Extends `path` across the basin `from`, and returns the tile of `to` that comes next.
    PathTile take_edge(std::vector<Cell>& path, NodeId from, NodeId to, Clearance clearance) const;
    /// Extends `path` to the tile of its last basin that is nearest to the goal, of those that the
    /// agent fits.
    void end_path(std::vector<Cell>& path, NodeId last, float radius) const;

private:
    // Calls `visit(const BasinEdge&, const Link*)` for each way out of a basin, with its whole
    // cost. If `only_to` is given, it leaves out the ways to other basins.
    template <class Visit>
    void for_each_exit(NodeId basin, std::optional<NodeId> only_to, Visit visit) const {
        const Cell here = place_of(basin);
        const auto visit_costed = [&](BasinEdge exit, const Link* link) {
            if (only_to && exit.edge.to != *only_to) return;
            exit.edge.cost +=
                cost_in_basin(here, exit.from) + cost_in_basin(exit.to, place_of(exit.edge.to));
            visit(exit, link);
        };
        for (const BasinEdge& exit : hierarchy_.edges(basin)) visit_costed(exit, nullptr);
        if (links_.edges().empty()) return;
        const Cell corner = Hierarchy::corner_of(here);
        const CellGrid& grid = tiles_.grid();
        const auto last_column =
            std::min(corner.column + Hierarchy::cluster_side, grid.columns) - 1;
        const auto end_row = std::min(corner.row + Hierarchy::cluster_side, grid.rows);
        for (std::uint32_t row = corner.row; row < end_row; ++row) {
            for (const LinkEdge& link : links_.leaving(tiles_.node({corner.column, row}),
                                                       tiles_.node({last_column, row}))) {
                const Cell from = tiles_.cell(link.from);
                const Cell to = tiles_.cell(link.edge.to);
                const auto next = hierarchy_.basin_of(to);
                if (next && hierarchy_.basin_of(from) == basin)
                    visit_costed({from, to, {*next, link.edge.cost, link.edge.clearance}},
                                 &link.link);
            }
        }
    }

    float cost_in_basin(Cell from, Cell to) const {
        return tiles_.octile_distance(from, to) * (tiles_.has_costs() ? tiles_[from].cost : 1);
    }
    // Extends `path` to another tile of the basin that it ends in.
    void cross_basin(std::vector<Cell>& path, Cell to) const;

    const TileMap& tiles_;
    const Hierarchy& hierarchy_;
    const LinkTable& links_;
    Cell start_;
    Cell goal_;
    std::optional<NodeId> start_basin_;
    std::optional<NodeId> goal_basin_;
};

}  // namespace toroids::ai
