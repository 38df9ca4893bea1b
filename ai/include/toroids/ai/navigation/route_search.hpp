// Sliced (time-sliced) route planning: a search that runs a few nodes at a time, so that a long
// route never stalls a frame.
//
// A search keeps its own copy of the map, which is cheap. So the map may change, or go, between
// slices, and the search still ends. Its plan has the revision of that copy, and
// effect_of_changes() says whether the later changes matter.
#pragma once

#include <cstddef>
#include <optional>

#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/navigation/route.hpp"
#include "toroids/ai/navigation/route_heuristic.hpp"

namespace toroids::ai {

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

    /// Expands at most `budget` more nodes. Returns whether the search has finished. The result
    /// does not depend on how the search is sliced.
    bool advance(std::size_t budget = unlimited_nodes);
    /// The number of nodes expanded so far.
    std::size_t expanded() const;

    /// Builds and smooths the route, in time that grows with its length. Before the search has
    /// finished, the route leads to the place nearest to the goal so far.
    RoutePlan plan() const;

    /// Draws the tiles that have been searched, on Layer::Navigation. For a hierarchical search,
    /// they are the peaks of the basins.
    void draw(DebugSink debug) const;

private:
    // Searches the current graph, and returns whether that search has finished.
    bool resume(std::size_t budget);
    // Calls `use` with the tiles and the graph that is being searched, if there is a search.
    template <class Use>
    void with_graph(Use use) const;

    NavMap map_;
    RouteQuery query_;
    std::optional<Cell> start_;  // Empty if there is nothing to search.
    Cell goal_;
    bool sees_goal_ = false;  // Whether `goal_` has a line of sight to the query's goal.
    // Every search begins on the tiles. It moves to the hierarchy after expanding this many.
    std::size_t tile_limit_ = unlimited_nodes;
    bool is_hierarchical_ = false;
    RouteHeuristic heuristic_;
    SearchTree tree_;
};

}  // namespace toroids::ai
