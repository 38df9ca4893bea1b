// Goal-oriented action planning: the cheapest sequence of actions that makes a goal true.
//
// It is A* forwards over sets of facts. What makes it quick is what it leaves out. Working back
// from the goal, it finds the facts and actions that could matter, and searches over those alone:
// so states that differ only in what is beside the point are one state. Of actions that do not
// affect each other, it tries only one order. The estimate shares each
// action's cost among the goal's facts that it gives. That never overestimates, as counting the
// unmet facts would, so the plan is always a cheapest one.
#pragma once

#include <limits>
#include <span>
#include <string>
#include <vector>

#include "toroids/ai/core/status.hpp"
#include "toroids/ai/knowledge/fact_set.hpp"

namespace toroids::ai {

/// An index into a domain's actions.
enum class ActionKey : std::uint8_t {};
inline constexpr std::size_t max_plan_actions = 256;

/// Never negative.
using Cost = double;
/// The cost of an action that cannot be done just now.
inline constexpr Cost ruled_out = std::numeric_limits<Cost>::infinity();

struct PlanAction {
    std::string name;
    Literals needs;
    Literals gives;  ///< no fact is both given and taken away
    Cost cost = 1;
};

struct PlanProblem {
    std::span<const PlanAction> actions;  ///< at most max_plan_actions
    FactSet start;
    Literals goal;
    std::span<const Cost> costs;    ///< if not empty, one for each action, in place of its own
    std::uint32_t budget = 100000;  ///< the most states to expand
};

struct PlanResult {
    PlanStatus status = PlanStatus::NoPlan;
    std::span<const ActionKey> steps;  ///< valid until the planner's next search
    Cost cost = 0;
    std::uint32_t expanded = 0;
    /// With no plan: what would help, is not so, and no action gives. It may be empty.
    Literals lacking;
};

/// Working memory, and nothing more: one serves any number of agents and domains in turn. It
/// allocates only for a search that is larger than any before.
class Planner {
public:
    PlanResult plan(const PlanProblem& problem);

    /// Since it was made, for a profiler.
    struct SearchStats {
        std::uint64_t searches = 0;
        std::uint64_t expanded = 0;
    };
    SearchStats effort() const { return effort_; }

private:
    // The facts that a move sets as they are wanted, sets against that, and needs. Each is folded
    // into one word.
    struct Footprint {
        std::uint64_t helps = 0;
        std::uint64_t harms = 0;
        std::uint64_t needs = 0;

        bool meets(const Footprint& other) const {
            return ((helps & other.helps) | (harms & other.harms) | (needs & other.needs)) != 0;
        }
        void add(const Footprint& other) {
            *this = {helps | other.helps, harms | other.harms, needs | other.needs};
        }
    };
    struct RelevantAction {
        Literals needs;
        Literals gives;
        Cost cost;
        ActionKey action;
        std::uint32_t tried_in = 0;  // the latest expansion that took it up
        Footprint bearing;
    };
    struct HeuristicTerm {
        Literals literal;  // one of the goal's
        Cost whole;        // of the cheapest action that gives it
        Cost share;        // the same, with each action's cost split among all that it gives
    };
    struct SearchNode {
        FactSet state;
        Cost cost;
        std::uint32_t parent;
        ActionKey action;
    };
    struct OpenEntry {
        Cost total;
        Cost cost;
        std::uint32_t node;

        bool operator<(const OpenEntry& other) const;
    };

    Literals keep_relevant(const PlanProblem& problem);
    bool could_reach(FactSet start, Literals goal) const;
    void take_aim(Literals goal);
    Cost estimate(FactSet state) const;
    std::uint32_t& slot_of(FactSet state);
    void reach(const SearchNode& node);
    void expand(std::uint32_t index, std::uint32_t expansion, Literals goal, Literals wanted);
    PlanResult search(const PlanProblem& problem, Literals wanted);

    std::vector<RelevantAction> moves_;
    std::vector<HeuristicTerm> aims_;
    std::vector<SearchNode> nodes_;
    std::vector<OpenEntry> open_;
    std::vector<std::uint32_t> slots_;  // a hash table: one more than a node's index, or zero
    std::vector<ActionKey> steps_;
    SearchStats effort_;
};

/// Whether each step's needs hold when its turn comes, and the goal holds after the last.
bool is_valid(std::span<const PlanAction> actions, FactSet start, std::span<const ActionKey> steps,
              Literals goal);

}  // namespace toroids::ai
