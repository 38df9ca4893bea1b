#include "toroids/ai/planning/goap.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace toroids::ai {
namespace {

constexpr std::size_t initial_hash_table_size = 128;

// Folds the facts into one word, with a bit for each. Facts 64 apart share a bit.
constexpr std::uint64_t fold_to_word(Literals literals) {
    const FactSet facts = literals.yes | literals.no;
    return facts.low | facts.high;
}

// Picks one fact of a folded set, deterministically.
constexpr std::uint64_t lowest_set_bit(std::uint64_t bits) { return bits & -bits; }

}  // namespace

// The top of the heap has the lowest f cost. Ties go to the highest g cost, and then to the
// earliest node.
bool Planner::OpenListEntry::operator<(const OpenListEntry& other) const {
    if (f_cost != other.f_cost) return f_cost > other.f_cost;
    return g_cost != other.g_cost ? g_cost < other.g_cost : node > other.node;
}

// Backward relevance analysis. An action is relevant if one of its effects is wanted, and then its
// preconditions are wanted too. Returns all the wanted literals.
Literals Planner::collect_relevant_actions(const PlanProblem& problem) {
    std::size_t count = problem.actions.size();
    pending_actions_.resize(count);
    // Go through the actions last first, since a domain tends to list an action after those that
    // lead to it.
    std::iota(pending_actions_.rbegin(), pending_actions_.rend(), 0U);

    relevant_actions_.clear();
    Literals wanted = problem.goal;
    for (Literals skipped_effects = wanted; (skipped_effects & wanted).any();) {
        skipped_effects = {};
        std::size_t kept = 0;
        for (const std::uint32_t i : std::span(pending_actions_).first(count)) {
            const PlanAction& action = problem.actions[i];
            if (!(action.effects & wanted).any()) {
                pending_actions_[kept++] = i;
                skipped_effects = skipped_effects | action.effects;
                continue;
            }
            const Cost cost = problem.cost_of(i);
            if (cost == ruled_out) continue;
            relevant_actions_.push_back({action.preconditions, action.effects, cost, ActionKey{i}});
            wanted = wanted | action.preconditions;
        }
        count = kept;
    }
    const FactSet relevant_facts = wanted.yes | wanted.no;
    const Literals harmful{wanted.no, wanted.yes};
    for (GoalRelevantAction& relevant : relevant_actions_) {
        relevant.effects = relevant.effects & Literals{relevant_facts, relevant_facts};
        relevant.footprint = {fold_to_word(relevant.effects & wanted),
                              fold_to_word(relevant.effects & harmful),
                              fold_to_word(relevant.preconditions)};
    }
    return wanted;
}

// Whether the goal is reachable in the delete relaxation, where no action undoes another. If it is
// not, there is no plan.
bool Planner::is_relaxed_reachable(FactSet start, Literals goal) const {
    Literals possible{start, ~start};
    for (Literals before; goal.without(possible).any();) {
        if (before == possible) return false;
        before = possible;
        for (std::size_t i = relevant_actions_.size(); i-- > 0;) {
            if (!relevant_actions_[i].preconditions.without(possible).any())
                possible = possible | relevant_actions_[i].effects;
        }
    }
    return true;
}

void Planner::build_heuristic(Literals goal) {
    heuristic_terms_.clear();
    goal.yes.for_each([&](FlagKey key) {
        heuristic_terms_.push_back({{FactSet::of(key), {}}, ruled_out, ruled_out});
    });
    goal.no.for_each([&](FlagKey key) {
        heuristic_terms_.push_back({{{}, FactSet::of(key)}, ruled_out, ruled_out});
    });
    for (const GoalRelevantAction& action : relevant_actions_) {
        const Literals met = action.effects & goal;
        if (!met.any()) continue;
        const Cost share = action.cost / (met.yes | met.no).count();
        for (GoalFactCost& term : heuristic_terms_) {
            if (!(term.literal & met).any()) continue;
            term.min_cost = std::min(term.min_cost, action.cost);
            term.min_shared_cost = std::min(term.min_shared_cost, share);
        }
    }
}

Cost Planner::heuristic(FactSet state) const {
    Cost max_cost = 0;
    Cost shared_sum = 0;
    for (const GoalFactCost& term : heuristic_terms_) {
        if (term.literal.hold_in(state)) continue;
        max_cost = std::max(max_cost, term.min_cost);
        shared_sum += term.min_shared_cost;
    }
    return std::max(max_cost, shared_sum);
}

std::uint32_t& Planner::find_hash_slot(FactSet state) {
    const std::uint64_t folded = state.low ^ (state.high * 0xc2b2ae3d27d4eb4fU);
    const std::uint64_t mixed = (folded ^ (folded >> 32U)) * 0x9e3779b97f4a7c15U;
    for (std::size_t i = mixed >> 32U;; ++i) {
        std::uint32_t& slot = hash_slots_[i & (hash_slots_.size() - 1)];
        if (slot == 0 || nodes_[slot - 1].state == state) return slot;
    }
}

void Planner::add_to_open_list(const SearchNode& node) {
    std::uint32_t& slot = find_hash_slot(node.state);
    if (slot != 0 && nodes_[slot - 1].cost <= node.cost) return;
    const Cost total = node.cost + heuristic(node.state);
    if (total == ruled_out) return;
    if (slot == 0) {
        nodes_.push_back(node);
        slot = static_cast<std::uint32_t>(nodes_.size());
    } else {
        nodes_[slot - 1] = node;
    }
    open_.push_back({total, node.cost, slot - 1});
    std::push_heap(open_.begin(), open_.end());

    if (2 * nodes_.size() < hash_slots_.size()) return;
    hash_slots_.assign(4 * hash_slots_.size(), 0);
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) find_hash_slot(nodes_[i].state) = i + 1;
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
    ActionFactMasks sought{.achieves = lowest_set_bit(fold_to_word(goal.unmet_in(node.state)))};
    for (ActionFactMasks excluded = sought; excluded.overlaps(sought);) {
        excluded = {};
        for (GoalRelevantAction& action : relevant_actions_) {
            if (!action.footprint.overlaps(sought)) {
                excluded.add(action.footprint);
                continue;
            }
            if (std::exchange(action.last_expansion, expansion) == expansion) continue;
            if (const std::uint64_t unmet = fold_to_word(action.preconditions.unmet_in(node.state));
                unmet != 0) {
                sought.achieves |= lowest_set_bit(unmet);
                continue;
            }
            sought.add(
                {.undoes = action.footprint.achieves, .preconditions = action.footprint.undoes});
            // An action with no new, wanted effect can only make things worse.
            if ((action.effects & wanted).unmet_in(node.state).any())
                add_to_open_list({action.effects.applied_to(node.state), node.cost + action.cost,
                                  index, action.action});
        }
    }
}

PlanResult Planner::search(const PlanProblem& problem, Literals wanted) {
    nodes_.clear();
    open_.clear();
    hash_slots_.assign(initial_hash_table_size, 0);
    add_to_open_list({problem.start & (wanted.yes | wanted.no), 0, 0, {}});

    std::uint32_t expanded = 0;
    while (!open_.empty()) {
        std::pop_heap(open_.begin(), open_.end());
        const OpenListEntry best = open_.back();
        open_.pop_back();
        const SearchNode node = nodes_[best.node];
        if (best.g_cost > node.cost) continue;  // Stale: a cheaper path has been found since.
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
    const Literals wanted = collect_relevant_actions(problem);
    PlanResult result;
    if (is_relaxed_reachable(problem.start, problem.goal)) {
        build_heuristic(problem.goal);
        result = search(problem, wanted);
    }
    stats_ = {stats_.searches + 1, stats_.expanded + result.expanded};
    if (result.status != PlanStatus::NoPlan) return result;
    result.lacking = wanted.unmet_in(problem.start);
    for (const GoalRelevantAction& action : relevant_actions_)
        result.lacking = result.lacking.without(action.effects);
    return result;
}

bool is_valid(std::span<const PlanAction> actions, FactSet start, std::span<const ActionKey> steps,
              Literals goal) {
    for (const ActionKey step : steps) {
        const PlanAction& action = actions[static_cast<std::size_t>(step)];
        if (!action.preconditions.hold_in(start)) return false;
        start = action.effects.applied_to(start);
    }
    return goal.hold_in(start);
}

}  // namespace toroids::ai
