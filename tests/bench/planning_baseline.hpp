// The baseline for ai::Planner: forward A* on the same bit sets, with the same heuristic and the
// same tie-breaking. It reuses its buffers, and clears its hash table by changing a stamp. It lacks
// only the pruning: of irrelevant facts and actions, and of equivalent action orders.
#pragma once

#include <vector>

#include "toroids/ai/planning/goap.hpp"

namespace toroids::bench {

class PlainPlanner {
public:
    /// Does not fill in the result's list of unachievable preconditions.
    ai::PlanResult plan(const ai::PlanProblem& problem);

private:
    struct PlainAction {
        ai::Literals preconditions;
        ai::Literals effects;
        ai::Cost cost;
        ai::ActionKey action;
    };
    struct PlainHeuristicTerm {
        ai::Literals literal;
        ai::Cost min_cost = ai::ruled_out;
        ai::Cost min_shared_cost = ai::ruled_out;
    };
    struct PlainNode {
        ai::FactSet state;
        ai::Cost cost;
        std::uint32_t parent;
        ai::ActionKey action;
    };
    struct PlainOpenEntry {
        ai::Cost total;
        ai::Cost cost;
        std::uint32_t node;

        bool operator<(const PlainOpenEntry& other) const {
            if (total != other.total) return total > other.total;
            return cost != other.cost ? cost < other.cost : node > other.node;
        }
    };
    struct HashSlot {
        std::uint32_t stamp = 0;  // The slot is empty unless this equals stamp_.
        std::uint32_t node = 0;
    };

    void prepare(const ai::PlanProblem& problem);
    ai::Cost heuristic(ai::FactSet state) const;
    HashSlot& slot_of(ai::FactSet state);
    void relax(const PlainNode& node);

    std::vector<PlainAction> actions_;
    std::vector<PlainHeuristicTerm> heuristic_terms_;
    std::vector<PlainNode> nodes_;
    std::vector<PlainOpenEntry> open_;
    std::vector<HashSlot> slots_ = std::vector<HashSlot>(1024);
    std::uint32_t stamp_ = 0;
    std::vector<ai::ActionKey> steps_;
};

}  // namespace toroids::bench
