#include "toroids/ai/navigation/search.hpp"

#include <algorithm>
#include <queue>

namespace toroids::ai {
namespace {

struct Open {
    double rank = 0;  // The lowest is expanded next.
    NodeId node{};

    auto operator<=>(const Open&) const = default;
};

double rank_of(const SearchQuery& query, NodeId node, float cost, std::size_t found_before) {
    switch (query.strategy) {
        case SearchStrategy::AStar: return cost + (query.estimate ? query.estimate(node) : 0);
        case SearchStrategy::UniformCost: return cost;
        case SearchStrategy::BreadthFirst: return static_cast<double>(found_before);
        case SearchStrategy::DepthFirst: return -static_cast<double>(found_before);
    }
    return 0;
}

// Whether a new path to a node should replace the one that is already on the open list.
bool is_better(SearchStrategy strategy, float cost, float known) {
    if (strategy == SearchStrategy::BreadthFirst) return known == SearchTree::NodeRecord{}.cost;
    return strategy == SearchStrategy::DepthFirst || cost < known;
}

}  // namespace

float cost_of(const Edge& edge, Clearance room) {
    return edge.clearance < room.liked ? edge.cost * (3 - 2 * edge.clearance / room.liked)
                                       : edge.cost;
}

std::vector<NodeId> SearchTree::path_to(NodeId node) const {
    std::vector<NodeId> path{node};
    while ((*this)[path.back()].parent != path.back()) path.push_back((*this)[path.back()].parent);
    std::ranges::reverse(path);
    return path;
}

SearchTree search(const Graph& graph, const SearchQuery& query) {
    SearchTree tree{.visits = std::vector<SearchTree::NodeRecord>(graph.size()),
                    .closest = query.from};
    const auto visit = [&](NodeId node) -> SearchTree::NodeRecord& {
        return tree.visits[static_cast<std::size_t>(node)];
    };
    std::priority_queue<Open, std::vector<Open>, std::greater<>> open;
    std::size_t found = 0;
    float least_estimate = std::numeric_limits<float>::infinity();
    visit(query.from) = {query.from, 0};
    open.push({0, query.from});

    while (!open.empty()) {
        const NodeId node = open.top().node;
        open.pop();
        if (visit(node).closed) continue;
        if (node == query.to) {
            visit(node).closed = true;
            tree.closest = node;
            tree.status = SearchStatus::Found;
            break;
        }
        if (tree.expanded == query.budget) {
            tree.status = SearchStatus::BudgetExhausted;
            break;
        }
        ++tree.expanded;
        visit(node).closed = true;
        if (const float estimate = query.estimate ? query.estimate(node) : 0;
            estimate < least_estimate) {
            least_estimate = estimate;
            tree.closest = node;
        }
        for (const Edge& edge : graph.edges(node)) {
            if (edge.clearance < query.room.needed || visit(edge.to).closed) continue;
            const float cost = visit(node).cost + cost_of(edge, query.room);
            if (!is_better(query.strategy, cost, visit(edge.to).cost)) continue;
            visit(edge.to) = {node, cost};
            open.push({rank_of(query, edge.to, cost, ++found), edge.to});
        }
    }
    return tree;
}

}  // namespace toroids::ai
