// Graph search: A*, uniform-cost (Dijkstra), breadth-first and depth-first. The four strategies
// share one loop, and differ only in which node they take next from the open list. A search
// allocates one record for each node of the graph.
#pragma once

#include <functional>
#include <optional>

#include "toroids/ai/navigation/graph.hpp"

namespace toroids::ai {

enum class SearchStrategy : std::uint8_t {
    AStar,         ///< Finds a cheapest path, guided towards the goal by the heuristic.
    UniformCost,   ///< Finds a cheapest path, expanding in every direction (Dijkstra).
    BreadthFirst,  ///< Finds a path of the fewest edges.
    DepthFirst,    ///< Finds any path.
};

/// The clearance that an agent needs, and the clearance that it would make a detour for.
struct Clearance {
    float required = 0;
    float preferred = 0;
};

/// An edge's cost to an agent that fits along it. The cost rises to three times Edge::cost as the
/// edge's clearance falls from `preferred` to zero.
float cost_of(const Edge& edge, Clearance clearance);

struct Search {
    NodeId from{};
    std::optional<NodeId> to;  ///< If empty, the search visits every reachable node.
    SearchStrategy strategy = SearchStrategy::AStar;
    Clearance clearance;
    /// For A*: the estimated cost from a node to the goal. It must be consistent, dropping along an
    /// edge by no more than that edge's cost.
    std::function<float(NodeId)> heuristic;
    std::size_t budget = std::numeric_limits<std::size_t>::max();  ///< Maximum nodes to expand.
};

enum class SearchStatus : std::uint8_t { Found, NoPath, BudgetExhausted };

struct SearchTree {
    struct NodeRecord {
        NodeId parent{};
        float cost = std::numeric_limits<float>::infinity();
        bool closed = false;
    };

    SearchStatus status = SearchStatus::NoPath;
    std::size_t expanded = 0;
    std::vector<NodeRecord> records;  ///< Indexed by node.
    NodeId closest{};                 ///< The expanded node with the lowest heuristic value.

    const NodeRecord& operator[](NodeId node) const {
        return records[static_cast<std::size_t>(node)];
    }
    bool reached(NodeId node) const { return (*this)[node].closed; }
    /// The path from the start to a node that was reached, including both ends.
    std::vector<NodeId> path_to(NodeId node) const;
};

SearchTree search(const Graph& graph, const Search& query);

}  // namespace toroids::ai
