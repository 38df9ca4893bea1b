// Goal-oriented action planning (GOAP): finds the cheapest sequence of STRIPS-style actions, each
// with preconditions and effects, that makes a goal true.
//
// The search is forward A* over sets of facts, and pruning makes it fast. A backward relevance
// analysis from the goal finds the facts and actions that could matter, and the search uses only
// those, so states that differ only in irrelevant facts are one state. Partial-order reduction
// (stubborn sets) tries only one order of actions that do not affect each other. The heuristic
// divides each action's cost among the goal facts that the action achieves. Unlike a count of the
// unmet facts, that is admissible, so the plan is always optimal.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "toroids/ai/core/status.hpp"
#include "toroids/ai/knowledge/fact_set.hpp"

namespace toroids::ai {

/// An index into a domain's actions.
enum class ActionKey : std::uint32_t {};

/// The cost of an action or a plan, in any unit. It is never negative.
using Cost = double;
/// The cost of an action that is currently unavailable.
inline constexpr Cost ruled_out = std::numeric_limits<Cost>::infinity();

/// The planner's model of an action.
struct PlanAction {
    std::string name;
    Literals preconditions;
    Literals effects;  ///< No fact is made both true and false.
    Cost cost = 1;
};

/// One search. Any problem is safe to search: see cost_of() for costs that make no sense.
struct PlanProblem {
    std::span<const PlanAction> actions;
    FactSet start;
    Literals goal;
    /// Costs that override PlanAction::cost, in the order of `actions`. May be empty, or shorter.
    std::span<const Cost> costs;
    std::uint32_t budget = 100000;  ///< Maximum states to expand.

    /// The cost that the search uses for an action. A negative cost counts as zero, and NaN counts
    /// as `ruled_out`.
    Cost cost_of(std::size_t action) const {
        const Cost cost = action < costs.size() ? costs[action] : actions[action].cost;
        if (cost >= 0) return cost;
        return cost < 0 ? 0 : ruled_out;
    }
};

/// The outcome of one search.
struct PlanResult {
    PlanStatus status = PlanStatus::NoPlan;
    std::span<const ActionKey> steps;  ///< Valid until the planner's next search.
    Cost cost = 0;
    std::uint32_t expanded = 0;
    /// With NoPlan: the relevant preconditions and goal facts that are unmet now, and that no
    /// action can achieve. May be empty.
    Literals lacking;
};

/// A Planner holds only scratch memory, so one can serve any number of agents and domains in turn.
/// It allocates only for a search that is larger than any before.
class Planner {
public:
    /// Finds the cheapest plan, of any length.
    PlanResult plan(const PlanProblem& problem);

    /// Totals since the planner was constructed, for profiling.
    struct SearchStats {
        std::uint64_t searches = 0;
        std::uint64_t expanded = 0;
    };
    SearchStats stats() const { return stats_; }

private:
    // The facts that an action sets to their wanted value, sets to the opposite value, and has as
    // preconditions. Each set is folded into one word.
    struct ActionFactMasks {
        std::uint64_t achieves = 0;
        std::uint64_t undoes = 0;
        std::uint64_t preconditions = 0;

        bool overlaps(const ActionFactMasks& other) const {
            return ((achieves & other.achieves) | (undoes & other.undoes) |
                    (preconditions & other.preconditions)) != 0;
        }
        void add(const ActionFactMasks& other) {
            *this = {achieves | other.achieves, undoes | other.undoes,
                     preconditions | other.preconditions};
        }
    };
    struct GoalRelevantAction {
        Literals preconditions;
        Literals effects;
        Cost cost;
        ActionKey action;
        std::uint32_t last_expansion = 0;  // The latest expansion that tried this action.
        ActionFactMasks footprint;
    };
    struct GoalFactCost {
        Literals literal;  // One literal of the goal.
        Cost min_cost;     // The cost of the cheapest action that achieves the literal.
        // The least such cost when each action's cost is divided among the goal literals that it
        // achieves.
        Cost min_shared_cost;
    };
    struct SearchNode {
        FactSet state;
        Cost cost;
        std::uint32_t parent;
        ActionKey action;
    };
    struct OpenListEntry {
        Cost f_cost;
        Cost g_cost;
        std::uint32_t node;

        bool operator<(const OpenListEntry& other) const;
    };

    Literals collect_relevant_actions(const PlanProblem& problem);
    bool is_relaxed_reachable(FactSet start, Literals goal) const;
    void build_heuristic(Literals goal);
    Cost heuristic(FactSet state) const;
    std::uint32_t& find_hash_slot(FactSet state);
    void add_to_open_list(const SearchNode& node);
    void expand(std::uint32_t index, std::uint32_t expansion, Literals goal, Literals wanted);
    PlanResult search(const PlanProblem& problem, Literals wanted);

    std::vector<std::uint32_t> pending_actions_;  // Those not yet known to be relevant.
    std::vector<GoalRelevantAction> relevant_actions_;
    std::vector<GoalFactCost> heuristic_terms_;
    std::vector<SearchNode> nodes_;
    std::vector<OpenListEntry> open_;
    // A hash table of states. Each slot holds a node's index plus one, or zero if empty.
    std::vector<std::uint32_t> hash_slots_;
    std::vector<ActionKey> steps_;
    SearchStats stats_;
};

/// Whether each step's preconditions hold when the step is reached, and the goal holds after the
/// last step.
bool is_valid(std::span<const PlanAction> actions, FactSet start, std::span<const ActionKey> steps,
              Literals goal);

}  // namespace toroids::ai
