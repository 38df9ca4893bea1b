// Sliced (time-sliced) route planning: a search that runs a few nodes at a time, so that a long
// route never stalls a frame.
//
// A search keeps its own copy of the map, which is cheap. So the map may change, or go, between
// slices, and the search still ends. Its plan has the revision of that copy, and
// effect_of_changes() says whether the later changes matter.
#pragma once

#include <cstddef>
#include <optional>

#include "toroids/ai/core/copy_on_write.hpp"
#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/navigation/route.hpp"
#include "toroids/ai/navigation/route_heuristic.hpp"

namespace toroids::ai {

class RouteBuilder;

struct RouteQuery {
    Point from;
    Point to;
    Clearance clearance;
    SearchStrategy strategy = SearchStrategy::AStar;
};

/// A value: a copy carries on from the same place, independently.
class RouteSearch {
public:
    /// Expands no nodes yet.
    RouteSearch(const NavMap& map, const RouteQuery& query);
    /// Begins another search, and reuses this one's memory.
    void restart(const NavMap& map, const RouteQuery& query);

    /// Expands at most `budget` more nodes. After the last node, it spends the budget on building
    /// and smoothing the route. Returns whether the route is ready. The result does not depend on
    /// how the search is sliced.
    bool advance(std::size_t budget = unlimited_nodes);
    /// The number of nodes expanded so far.
    std::size_t expanded() const;

    /// The finished plan. Before that, it builds a provisional route to the place nearest to the
    /// goal so far, in time that grows with the route's length.
    RoutePlan plan() const;

    /// Draws the tiles that have been searched, on Layer::Navigation. For a hierarchical search,
    /// they are the peaks of the basins.
    void draw(DebugSink debug) const;

private:
    // Searches the tiles and then the hierarchy, and returns whether the search has finished.
    bool search_graphs(std::size_t budget);
    // Searches the current graph, and returns whether that search has finished.
    bool resume(std::size_t budget);
    // Carries on building the route to the best node, and begins to if `builder` is empty.
    void build(CopyOnWrite<RouteBuilder>& builder, std::size_t budget) const;
    // Calls `use` with the tiles and the graph that is being searched, if there is a search.
    template <class Use>
    void with_graph(Use use) const;

    NavMap map_;
    RouteQuery query_;
    std::optional<Cell> start_;  // Empty if there is nothing to search.
    Cell goal_;
    // Whether the agent fits at the query's goal, and `goal_` has a line of sight to it.
    bool fits_goal_ = false;
    // Every search begins on the tiles. It moves to the hierarchy after expanding this many.
    std::size_t tile_limit_ = unlimited_nodes;
    bool is_hierarchical_ = false;
    RouteHeuristic heuristic_;
    SearchTree tree_;
    CopyOnWrite<RouteBuilder> builder_;  // Empty until the last node has been expanded.
};

}  // namespace toroids::ai
