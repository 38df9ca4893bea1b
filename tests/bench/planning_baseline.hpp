// The baseline for ai::Planner: forward A* on the same bit sets, with the same heuristic and the
// same tie-breaking. It reuses its buffers, and clears its hash table by changing a stamp. It lacks
// only the pruning: of irrelevant facts and actions, and of equivalent action orders.
#pragma once

#include <vector>

#include "toroids/ai/planning/goap.hpp"

namespace toroids::bench {

class BaselinePlanner {
public:
    /// Does not fill in the result's list of unachievable preconditions.
    ai::PlanResult plan(const ai::PlanProblem& problem);

private:
    struct BaselinePlannerAction {
        ai::Literals preconditions;
        ai::Literals effects;
        ai::Cost cost;
        ai::ActionKey action;
    };
    struct BaselineGoalFactCost {
        ai::Literals literal;
        ai::Cost min_cost = ai::ruled_out;
        ai::Cost min_shared_cost = ai::ruled_out;
    };
    struct BaselineSearchNode {
        ai::FactSet state;
        ai::Cost cost;
        std::uint32_t parent;
        ai::ActionKey action;
    };
    struct BaselineOpenListEntry {
        ai::Cost total;
        ai::Cost cost;
        std::uint32_t node;

        bool operator<(const BaselineOpenListEntry& other) const {
            if (total != other.total) return total > other.total;
            return cost != other.cost ? cost < other.cost : node > other.node;
        }
    };
    struct VisitedHashSlot {
        std::uint32_t stamp = 0;  // The slot is empty unless this equals stamp_.
        std::uint32_t node = 0;
    };

    void prepare(const ai::PlanProblem& problem);
    ai::Cost heuristic(ai::FactSet state) const;
    VisitedHashSlot& slot_of(ai::FactSet state);
    void relax(const BaselineSearchNode& node);

    std::vector<BaselinePlannerAction> actions_;
    std::vector<BaselineGoalFactCost> heuristic_terms_;
    std::vector<BaselineSearchNode> nodes_;
    std::vector<BaselineOpenListEntry> open_;
    std::vector<VisitedHashSlot> slots_ = std::vector<VisitedHashSlot>(1024);
    std::uint32_t stamp_ = 0;
    std::vector<ai::ActionKey> steps_;
};

}  // namespace toroids::bench
