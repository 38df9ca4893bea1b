// Graph search. The four classic strategies are one loop, and differ only in which open node they
// take next. A search allocates one entry for each node of the graph.
#pragma once

#include <functional>
#include <optional>

#include "toroids/ai/navigation/graph.hpp"

namespace toroids::ai {

enum class SearchStrategy : std::uint8_t {
    AStar,         ///< a cheapest path, looking towards the goal first
    UniformCost,   ///< a cheapest path, looking every way at once
    BreadthFirst,  ///< a path of the fewest edges
    DepthFirst,    ///< some path
};

/// The clearance that an agent needs, and the clearance that it would go out of its way for.
struct Clearance {
    float needed = 0;
    float liked = 0;
};

/// An edge's cost to an agent that fits: up to three times its own, the tighter it is.
float cost_of(const Edge& edge, Clearance room);

struct SearchQuery {
    NodeId from{};
    std::optional<NodeId> to;  ///< with none, it visits all that can be reached
    SearchStrategy strategy = SearchStrategy::AStar;
    Clearance room;
    /// For A*: a cost from a node to the goal, which drops by no more than the cost of any edge.
    std::function<float(NodeId)> estimate;
    std::size_t budget = std::numeric_limits<std::size_t>::max();  ///< nodes to expand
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
    std::vector<NodeRecord> visits;  ///< by node
    NodeId closest{};                ///< the expanded node with the least estimate

    const NodeRecord& operator[](NodeId node) const {
        return visits[static_cast<std::size_t>(node)];
    }
    bool reached(NodeId node) const { return (*this)[node].closed; }
    /// From the start to a node that was reached, both included.
    std::vector<NodeId> path_to(NodeId node) const;
};

SearchTree search(const Graph& graph, const SearchQuery& query);

}  // namespace toroids::ai
