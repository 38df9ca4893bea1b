#include "toroids/ai/planning/goap.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

namespace toroids::ai {
namespace {

constexpr std::size_t first_table_size = 128;

// Folds the facts into one word, with a bit for each. Facts 64 apart share a bit.
constexpr std::uint64_t folded(Literals literals) {
    const FactSet facts = literals.yes | literals.no;
    return facts.low | facts.high;
}

// Picks one fact of a folded set, deterministically.
constexpr std::uint64_t first_of(std::uint64_t bits) { return bits & -bits; }

}  // namespace

// The top of the heap has the lowest f cost. Ties go to the highest g cost, and then to the
// earliest node.
bool Planner::OpenEntry::operator<(const OpenEntry& other) const {
    if (total != other.total) return total > other.total;
    return cost != other.cost ? cost < other.cost : node > other.node;
}

// Backward relevance analysis. An action is relevant if one of its effects is wanted, and then its
// preconditions are wanted too. Returns all the wanted literals.
Literals Planner::keep_relevant(const PlanProblem& problem) {
    std::array<std::uint8_t, max_plan_actions> waiting;  // NOLINT(*-member-init): filled below
    std::size_t count = 0;
    // Go through the actions last first, since a domain tends to list an action after those that
    // lead to it.
    for (std::size_t i = problem.actions.size(); i-- > 0;)
        waiting[count++] = static_cast<std::uint8_t>(i);

    moves_.clear();
    Literals wanted = problem.goal;
    for (Literals passed_by = wanted; (passed_by & wanted).any();) {
        passed_by = {};
        std::size_t left = 0;
        for (const std::uint8_t i : std::span(waiting.data(), count)) {
            const PlanAction& action = problem.actions[i];
            if (!(action.gives & wanted).any()) {
                waiting[left++] = i;
                passed_by = passed_by | action.gives;
                continue;
            }
            const Cost cost = problem.costs.empty() ? action.cost : problem.costs[i];
            if (cost == ruled_out) continue;
            moves_.push_back({action.needs, action.gives, cost, ActionKey{i}});
            wanted = wanted | action.needs;
        }
        count = left;
    }
    const FactSet matters = wanted.yes | wanted.no;
    const Literals harmful{wanted.no, wanted.yes};
    for (RelevantAction& move : moves_) {
        move.gives = move.gives & Literals{matters, matters};
        move.bearing = {folded(move.gives & wanted), folded(move.gives & harmful),
                        folded(move.needs)};
    }
    return wanted;
}

// Whether the goal is reachable in the delete relaxation, where no action undoes another. If it is
// not, there is no plan.
bool Planner::could_reach(FactSet start, Literals goal) const {
    Literals possible{start, ~start};
    for (Literals before; goal.without(possible).any();) {
        if (before == possible) return false;
        before = possible;
        for (std::size_t i = moves_.size(); i-- > 0;) {
            if (!moves_[i].needs.without(possible).any()) possible = possible | moves_[i].gives;
        }
    }
    return true;
}

void Planner::take_aim(Literals goal) {
    aims_.clear();
    goal.yes.for_each(
        [&](FlagKey key) { aims_.push_back({{FactSet::of(key), {}}, ruled_out, ruled_out}); });
    goal.no.for_each(
        [&](FlagKey key) { aims_.push_back({{{}, FactSet::of(key)}, ruled_out, ruled_out}); });
    for (const RelevantAction& move : moves_) {
        const Literals met = move.gives & goal;
        if (!met.any()) continue;
        const Cost share = move.cost / (met.yes | met.no).count();
        for (HeuristicTerm& aim : aims_) {
            if (!(aim.literal & met).any()) continue;
            aim.whole = std::min(aim.whole, move.cost);
            aim.share = std::min(aim.share, share);
        }
    }
}

Cost Planner::estimate(FactSet state) const {
    Cost dearest = 0;
    Cost shares = 0;
    for (const HeuristicTerm& aim : aims_) {
        if (aim.literal.hold_in(state)) continue;
        dearest = std::max(dearest, aim.whole);
        shares += aim.share;
    }
    return std::max(dearest, shares);
}

std::uint32_t& Planner::slot_of(FactSet state) {
    const std::uint64_t folded = state.low ^ (state.high * 0xc2b2ae3d27d4eb4fU);
    const std::uint64_t mixed = (folded ^ (folded >> 32U)) * 0x9e3779b97f4a7c15U;
    for (std::size_t i = mixed >> 32U;; ++i) {
        std::uint32_t& slot = slots_[i & (slots_.size() - 1)];
        if (slot == 0 || nodes_[slot - 1].state == state) return slot;
    }
}

void Planner::reach(const SearchNode& node) {
    std::uint32_t& slot = slot_of(node.state);
    if (slot != 0 && nodes_[slot - 1].cost <= node.cost) return;
    const Cost total = node.cost + estimate(node.state);
    if (total == ruled_out) return;
    if (slot == 0) {
        nodes_.push_back(node);
        slot = static_cast<std::uint32_t>(nodes_.size());
    } else {
        nodes_[slot - 1] = node;
    }
    open_.push_back({total, node.cost, slot - 1});
    std::push_heap(open_.begin(), open_.end());

    if (2 * nodes_.size() < slots_.size()) return;
    slots_.assign(4 * slots_.size(), 0);
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) slot_of(nodes_[i].state) = i + 1;
}

// Expands a node with a *stubborn set* of actions: enough that some optimal plan starts with one of
// them. Every plan has an action that achieves the goal's first unmet fact. If that action is not
// applicable yet, the plan has another that achieves its first unmet precondition. If it is
// applicable, it may as well be done now, unless it would disable another action or be undone by
// one, and then that other action is in the set too.
//
// The set is computed on folded facts, which is faster and can only make the set larger.
void Planner::expand(std::uint32_t index, std::uint32_t expansion, Literals goal, Literals wanted) {
    const SearchNode node = nodes_[index];
    Footprint sought{.helps = first_of(folded(goal.unmet_in(node.state)))};
    for (Footprint left_out = sought; left_out.meets(sought);) {
        left_out = {};
        for (RelevantAction& move : moves_) {
            if (!move.bearing.meets(sought)) {
                left_out.add(move.bearing);
                continue;
            }
            if (std::exchange(move.tried_in, expansion) == expansion) continue;
            if (const std::uint64_t lacks = folded(move.needs.unmet_in(node.state)); lacks != 0) {
                sought.helps |= first_of(lacks);
                continue;
            }
            sought.add({.harms = move.bearing.helps, .needs = move.bearing.harms});
            // An action with no new, wanted effect can only make things worse.
            if ((move.gives & wanted).unmet_in(node.state).any())
                reach(
                    {move.gives.applied_to(node.state), node.cost + move.cost, index, move.action});
        }
    }
}

PlanResult Planner::search(const PlanProblem& problem, Literals wanted) {
    nodes_.clear();
    open_.clear();
    slots_.assign(first_table_size, 0);
    reach({problem.start & (wanted.yes | wanted.no), 0, 0, {}});

    std::uint32_t expanded = 0;
    while (!open_.empty()) {
        std::pop_heap(open_.begin(), open_.end());
        const OpenEntry best = open_.back();
        open_.pop_back();
        const SearchNode node = nodes_[best.node];
        if (best.cost > node.cost) continue;  // Stale: a cheaper path has been found since.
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
        expand(best.node, expanded, problem.goal, wanted);
    }
    return {.expanded = expanded};
}

PlanResult Planner::plan(const PlanProblem& problem) {
    assert(problem.actions.size() <= max_plan_actions);
    const Literals wanted = keep_relevant(problem);
    PlanResult result;
    if (could_reach(problem.start, problem.goal)) {
        take_aim(problem.goal);
        result = search(problem, wanted);
    }
    effort_ = {effort_.searches + 1, effort_.expanded + result.expanded};
    if (result.status != PlanStatus::NoPlan) return result;
    result.lacking = wanted.unmet_in(problem.start);
    for (const RelevantAction& move : moves_) result.lacking = result.lacking.without(move.gives);
    return result;
}

bool is_valid(std::span<const PlanAction> actions, FactSet start, std::span<const ActionKey> steps,
              Literals goal) {
    for (const ActionKey step : steps) {
        const PlanAction& action = actions[static_cast<std::size_t>(step)];
        if (!action.needs.hold_in(start)) return false;
        start = action.gives.applied_to(start);
    }
    return goal.hold_in(start);
}

}  // namespace toroids::ai
