// Graph search: A*, uniform-cost (Dijkstra), breadth-first and depth-first. The four strategies
// share one loop, and differ only in which node they take next from the open list. A search can
// stop when its budget runs out, and resume later.
//
// A graph is any type with a `for_each_edge(NodeId from, visit)` that calls `visit(const Edge&)`
// for each edge that leaves a node. Graph and TileMap are two such types.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "toroids/ai/navigation/graph.hpp"
#include "toroids/ai/navigation/node_records.hpp"

namespace toroids::ai {

enum class SearchStrategy : std::uint8_t {
    AStar,         ///< Finds a cheapest path, guided towards the goal by the heuristic.
    UniformCost,   ///< Finds a cheapest path, expanding in every direction (Dijkstra).
    BreadthFirst,  ///< Finds a path of the fewest edges.
    DepthFirst,    ///< Finds any path.
    /// Finds a nearly cheapest route by A* on a NavMap's Hierarchy. On other graphs it is `AStar`.
    Hierarchical,
};

/// The clearance that an agent needs, and the clearance that it would make a detour for.
struct Clearance {
    float required = 0;
    float preferred = 0;
};

/// An edge's cost to an agent that fits along it. The cost rises to three times Edge::cost as the
/// edge's clearance falls from `preferred` to zero.
inline float cost_of(const Edge& edge, Clearance clearance) {
    return edge.clearance < clearance.preferred
               ? edge.cost * (3 - 2 * edge.clearance / clearance.preferred)
               : edge.cost;
}

/// A budget that never runs out.
inline constexpr std::size_t unlimited_nodes = std::numeric_limits<std::size_t>::max();

struct Search {
    NodeId from{};
    std::optional<NodeId> to;  ///< If empty, the search visits every reachable node.
    SearchStrategy strategy = SearchStrategy::AStar;
    Clearance clearance;
    /// For A*: the estimated cost from a node to the goal. It must be consistent, dropping along an
    /// edge by no more than that edge's cost, and never negative.
    std::function<float(NodeId)> heuristic;
    std::size_t budget = unlimited_nodes;  ///< The most nodes that one call may expand.
};

enum class SearchStatus : std::uint8_t {
    Found,
    NoPath,           ///< Every reachable node was expanded, and none is the goal.
    BudgetExhausted,  ///< The search has not finished, and can be resumed.
};

/// The state of a search, and its result. It holds records only near the nodes that it has seen.
class SearchTree {
public:
    /// Forgets any earlier search, and begins one at `from`. It keeps its memory for reuse.
    void restart(NodeId from);

    /// Expands up to `query.budget` more nodes. Apart from the budget, every call must pass the
    /// same graph and query. `heuristic` is used in place of the query's, so that it can be
    /// inlined.
    template <class AnyGraph, class Heuristic>
    SearchStatus resume(const AnyGraph& graph, const Search& query, const Heuristic& heuristic);
    /// Expands up to `query.budget` more nodes, with the query's own heuristic.
    template <class AnyGraph>
    SearchStatus resume(const AnyGraph& graph, const Search& query) {
        return resume(graph, query,
                      [&](NodeId node) { return query.heuristic ? query.heuristic(node) : 0; });
    }

    SearchStatus status() const { return status_; }
    /// The number of nodes expanded so far.
    std::size_t expanded() const { return expanded_; }
    /// The goal if it was found, and otherwise the expanded node with the lowest heuristic value.
    NodeId closest() const { return closest_; }

    NodeRecord operator[](NodeId node) const { return records_.get(node); }
    bool reached(NodeId node) const { return (*this)[node].closed; }
    /// Every node that was reached, in rising order.
    std::vector<NodeId> reached_nodes() const { return records_.closed_nodes(); }
    /// The path from the start to a node that was reached, including both ends.
    std::vector<NodeId> path_to(NodeId node) const;

private:
    // Whether a new path to a node should replace the one that is already on the open list.
    static bool is_better_path(SearchStrategy strategy, float cost, float known) {
        if (strategy == SearchStrategy::BreadthFirst) return known == NodeRecord{}.cost;
        return cost < known || strategy == SearchStrategy::DepthFirst;
    }
    std::uint32_t priority(SearchStrategy strategy, float estimate) const {
        if (strategy == SearchStrategy::BreadthFirst) return pushed_;
        if (strategy == SearchStrategy::DepthFirst) return ~pushed_;
        // The bits of floats that are not negative are in the same order as their values.
        return std::bit_cast<std::uint32_t>(estimate);
    }
    void push(NodeId node, std::uint32_t priority);
    void pop();

    NodeRecords records_;
    // A binary heap, lowest first. An entry has the priority in its high half, and the node below.
    std::vector<std::uint64_t> open_;
    SearchStatus status_ = SearchStatus::NoPath;
    std::size_t expanded_ = 0;
    std::uint32_t pushed_ = 0;
    NodeId closest_{};
    float closest_heuristic_ = 0;
};

/// Searches until the goal is found, no node is left, or the budget runs out.
template <class AnyGraph>
SearchTree search(const AnyGraph& graph, const Search& query) {
    SearchTree tree;
    tree.restart(query.from);
    tree.resume(graph, query);
    return tree;
}

template <class AnyGraph, class Heuristic>
SearchStatus SearchTree::resume(const AnyGraph& graph, const Search& query,
                                const Heuristic& heuristic) {
    if (status_ != SearchStatus::BudgetExhausted) return status_;
    const SearchStrategy strategy = query.strategy;
    const Clearance clearance = query.clearance;
    const bool is_guided =
        strategy == SearchStrategy::AStar || strategy == SearchStrategy::Hierarchical;
    for (std::size_t budget = query.budget; !open_.empty();) {
        const auto node = static_cast<NodeId>(open_.front() & 0xffffffffU);
        NodeRecord& record = records_.edit(node);
        if (record.closed) {
            pop();
            continue;
        }
        if (node == query.to) {
            record.closed = true;
            closest_ = node;
            return status_ = SearchStatus::Found;
        }
        if (budget-- == 0) return status_;
        pop();
        ++expanded_;
        record.closed = true;
        if (const float left = heuristic(node); left < closest_heuristic_) {
            closest_heuristic_ = left;
            closest_ = node;
        }
        graph.for_each_edge(node, [&, cost = record.cost](const Edge& edge) {
            if (edge.clearance < clearance.required) return;
            NodeRecord& next = records_.edit(edge.to);
            const float total = cost + cost_of(edge, clearance);
            if (next.closed || !is_better_path(strategy, total, next.cost)) return;
            next = {node, total};
            push(edge.to, priority(strategy, is_guided ? total + heuristic(edge.to) : total));
        });
    }
    return status_ = SearchStatus::NoPath;
}

}  // namespace toroids::ai
