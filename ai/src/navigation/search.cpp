#include "toroids/ai/navigation/search.hpp"

#include <algorithm>

namespace toroids::ai {

void SearchTree::restart(NodeId from) {
    records_.clear();
    open_.clear();
    status_ = SearchStatus::BudgetExhausted;
    expanded_ = 0;
    pushed_ = 0;
    closest_ = from;
    closest_heuristic_ = std::numeric_limits<float>::infinity();
    records_.edit(from) = {from, 0};
    push(from, 0);
}

std::vector<NodeId> SearchTree::path_to(NodeId node) const {
    std::vector<NodeId> path{node};
    while ((*this)[path.back()].parent != path.back()) path.push_back((*this)[path.back()].parent);
    std::ranges::reverse(path);
    return path;
}

void SearchTree::push(NodeId node, std::uint32_t priority) {
    ++pushed_;
    open_.push_back(std::uint64_t{priority} << 32U | static_cast<std::uint32_t>(node));
    std::ranges::push_heap(open_, std::greater<>{});
}

void SearchTree::pop() {
    std::ranges::pop_heap(open_, std::greater<>{});
    open_.pop_back();
}

}  // namespace toroids::ai
