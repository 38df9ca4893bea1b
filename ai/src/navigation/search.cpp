#include "toroids/ai/navigation/search.hpp"

#include <algorithm>
#include <queue>

namespace toroids::ai {
namespace {

struct OpenListNode {
    double priority = 0;  // The lowest is expanded next.
    NodeId node{};

    auto operator<=>(const OpenListNode&) const = default;
};

double open_list_priority(const Search& query, NodeId node, float cost, std::size_t found_before) {
    switch (query.strategy) {
        case SearchStrategy::AStar: return cost + (query.heuristic ? query.heuristic(node) : 0);
        case SearchStrategy::UniformCost: return cost;
        case SearchStrategy::BreadthFirst: return static_cast<double>(found_before);
        case SearchStrategy::DepthFirst: return -static_cast<double>(found_before);
    }
    return 0;
}

// Whether a new path to a node should replace the one that is already on the open list.
bool is_better_path(SearchStrategy strategy, float cost, float known) {
    if (strategy == SearchStrategy::BreadthFirst) return known == SearchTree::NodeRecord{}.cost;
    return strategy == SearchStrategy::DepthFirst || cost < known;
}

}  // namespace

float cost_of(const Edge& edge, Clearance clearance) {
    return edge.clearance < clearance.preferred
               ? edge.cost * (3 - 2 * edge.clearance / clearance.preferred)
               : edge.cost;
}

std::vector<NodeId> SearchTree::path_to(NodeId node) const {
    std::vector<NodeId> path{node};
    while ((*this)[path.back()].parent != path.back()) path.push_back((*this)[path.back()].parent);
    std::ranges::reverse(path);
    return path;
}

SearchTree search(const Graph& graph, const Search& query) {
    SearchTree tree{.records = std::vector<SearchTree::NodeRecord>(graph.size()),
                    .closest = query.from};
    const auto record = [&](NodeId node) -> SearchTree::NodeRecord& {
        return tree.records[static_cast<std::size_t>(node)];
    };
    std::priority_queue<OpenListNode, std::vector<OpenListNode>, std::greater<>> open;
    std::size_t found = 0;
    float min_heuristic = std::numeric_limits<float>::infinity();
    record(query.from) = {query.from, 0};
    open.push({0, query.from});

    while (!open.empty()) {
        const NodeId node = open.top().node;
        open.pop();
        if (record(node).closed) continue;
        if (node == query.to) {
            record(node).closed = true;
            tree.closest = node;
            tree.status = SearchStatus::Found;
            break;
        }
        if (tree.expanded == query.budget) {
            tree.status = SearchStatus::BudgetExhausted;
            break;
        }
        ++tree.expanded;
        record(node).closed = true;
        if (const float heuristic = query.heuristic ? query.heuristic(node) : 0;
            heuristic < min_heuristic) {
            min_heuristic = heuristic;
            tree.closest = node;
        }
        for (const Edge& edge : graph.edges(node)) {
            if (edge.clearance < query.clearance.required || record(edge.to).closed) continue;
            const float cost = record(node).cost + cost_of(edge, query.clearance);
            if (!is_better_path(query.strategy, cost, record(edge.to).cost)) continue;
            record(edge.to) = {node, cost};
            open.push({open_list_priority(query, edge.to, cost, ++found), edge.to});
        }
    }
    return tree;
}

}  // namespace toroids::ai
