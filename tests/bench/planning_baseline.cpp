#include "bench/planning_baseline.hpp"

#include <algorithm>

namespace toroids::bench {

using namespace ai;

void BaselinePlanner::prepare(const PlanProblem& problem) {
    actions_.clear();
    heuristic_terms_.clear();
    nodes_.clear();
    open_.clear();
    ++stamp_;
    problem.goal.yes.for_each(
        [&](FlagKey key) { heuristic_terms_.push_back({{FactSet::of(key), {}}}); });
    problem.goal.no.for_each(
        [&](FlagKey key) { heuristic_terms_.push_back({{{}, FactSet::of(key)}}); });
    for (std::size_t i = 0; i < problem.actions.size(); ++i) {
        const PlanAction& action = problem.actions[i];
        const Cost cost = problem.costs.empty() ? action.cost : problem.costs[i];
        if (cost == ruled_out) continue;
        actions_.push_back({action.preconditions, action.effects, cost, static_cast<ActionKey>(i)});
        const Literals achieved = action.effects & problem.goal;
        if (!achieved.any()) continue;
        const Cost share = cost / (achieved.yes | achieved.no).count();
        for (BaselineGoalFactCost& term : heuristic_terms_) {
            if (!(term.literal & achieved).any()) continue;
            term.min_cost = std::min(term.min_cost, cost);
            term.min_shared_cost = std::min(term.min_shared_cost, share);
        }
    }
}

Cost BaselinePlanner::heuristic(FactSet state) const {
    Cost max_cost = 0;
    Cost shared_sum = 0;
    for (const BaselineGoalFactCost& term : heuristic_terms_) {
        if (term.literal.hold_in(state)) continue;
        max_cost = std::max(max_cost, term.min_cost);
        shared_sum += term.min_shared_cost;
    }
    return std::max(max_cost, shared_sum);
}

BaselinePlanner::VisitedHashSlot& BaselinePlanner::slot_of(FactSet state) {
    const std::uint64_t folded = state.low ^ (state.high * 0xc2b2ae3d27d4eb4fU);
    const std::uint64_t mixed = (folded ^ (folded >> 32U)) * 0x9e3779b97f4a7c15U;
    for (std::size_t i = mixed >> 32U;; ++i) {
        VisitedHashSlot& slot = slots_[i & (slots_.size() - 1)];
        if (slot.stamp != stamp_ || nodes_[slot.node].state == state) return slot;
    }
}

void BaselinePlanner::relax(const BaselineSearchNode& node) {
    VisitedHashSlot& slot = slot_of(node.state);
    const bool known = slot.stamp == stamp_;
    if (known && nodes_[slot.node].cost <= node.cost) return;
    const Cost total = node.cost + heuristic(node.state);
    if (total == ruled_out) return;
    if (known) {
        nodes_[slot.node] = node;
    } else {
        slot = {stamp_, static_cast<std::uint32_t>(nodes_.size())};
        nodes_.push_back(node);
    }
    open_.push_back({total, node.cost, slot.node});
    std::push_heap(open_.begin(), open_.end());

    if (2 * nodes_.size() < slots_.size()) return;
    slots_.assign(2 * slots_.size(), {});
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) slot_of(nodes_[i].state) = {stamp_, i};
}

PlanResult BaselinePlanner::plan(const PlanProblem& problem) {
    prepare(problem);
    relax({problem.start, 0, 0, {}});
    std::uint32_t expanded = 0;
    while (!open_.empty()) {
        std::pop_heap(open_.begin(), open_.end());
        const BaselineOpenListEntry best = open_.back();
        open_.pop_back();
        const BaselineSearchNode node = nodes_[best.node];
        if (best.cost > node.cost) continue;
        if (problem.goal.hold_in(node.state)) {
            steps_.clear();
            for (std::uint32_t i = best.node; i != 0; i = nodes_[i].parent)
                steps_.push_back(nodes_[i].action);
            std::ranges::reverse(steps_);
            return {PlanStatus::Found, steps_, node.cost, expanded};
        }
        if (expanded == problem.budget)
            return {.status = PlanStatus::BudgetExhausted, .expanded = expanded};
        ++expanded;
        for (const BaselinePlannerAction& candidate : actions_) {
            if (!candidate.preconditions.hold_in(node.state)) continue;
            const FactSet next = candidate.effects.applied_to(node.state);
            if (next != node.state)
                relax({next, node.cost + candidate.cost, best.node, candidate.action});
        }
    }
    return {.expanded = expanded};
}

}  // namespace toroids::bench
