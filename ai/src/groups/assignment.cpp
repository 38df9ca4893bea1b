#include "toroids/ai/groups/assignment.hpp"

#include <limits>

namespace toroids::ai {
namespace {

// Agents are added one at a time, each along the cheapest augmenting path to a free slot.
// Potentials on agents and slots keep every reduced cost non-negative, so the path search is
// Dijkstra's.
class HungarianSolver {
public:
    HungarianSolver(std::size_t count, const std::function<double(std::size_t, std::size_t)>& cost)
        : count_(count),
          agent_in_slot_(count + 1, none),
          agent_potential_(count, 0),
          slot_potential_(count + 1, 0) {
        for (std::size_t i = 0; i < count * count; ++i)
            costs_.push_back(cost(i / count, i % count));
    }

    AssignmentSolution solve() {
        for (std::size_t agent = 0; agent < count_; ++agent) add_agent(agent);
        return {agent_in_slot_.begin(), agent_in_slot_.end() - 1};
    }

private:
    template <class T>
    using HungarianArray = SmallVector<T, 17>;

    static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

    void add_agent(std::size_t agent) {
        const std::size_t dummy_slot = count_;  // The new agent starts in this extra slot.
        agent_in_slot_[dummy_slot] = agent;
        slack_ = HungarianArray<double>(count_ + 1, std::numeric_limits<double>::infinity());
        came_from_ = HungarianArray<std::size_t>(count_ + 1, dummy_slot);
        visited_ = HungarianArray<bool>(count_ + 1, false);
        std::size_t slot = dummy_slot;
        while (agent_in_slot_[slot] != none) slot = step_from(slot);
        for (; slot != dummy_slot; slot = came_from_[slot])
            agent_in_slot_[slot] = agent_in_slot_[came_from_[slot]];
    }

    // Relaxes the edges from the agent in slot `from`, and returns the slot that is now the
    // cheapest to reach.
    std::size_t step_from(std::size_t from) {
        visited_[from] = true;
        const std::size_t agent = agent_in_slot_[from];
        std::size_t next = none;
        for (std::size_t slot = 0; slot < count_; ++slot) {
            if (visited_[slot]) continue;
            const double reduced =
                costs_[agent * count_ + slot] - agent_potential_[agent] - slot_potential_[slot];
            if (reduced < slack_[slot]) {
                slack_[slot] = reduced;
                came_from_[slot] = from;
            }
            if (next == none || slack_[slot] < slack_[next]) next = slot;
        }
        const double delta = slack_[next];
        for (std::size_t slot = 0; slot <= count_; ++slot) {
            if (visited_[slot]) {
                agent_potential_[agent_in_slot_[slot]] += delta;
                slot_potential_[slot] -= delta;
            } else {
                slack_[slot] -= delta;
            }
        }
        return next;
    }

    std::size_t count_;
    SmallVector<double, 256> costs_;
    HungarianArray<std::size_t> agent_in_slot_;
    HungarianArray<double> agent_potential_;
    HungarianArray<double> slot_potential_;
    HungarianArray<double> slack_;
    HungarianArray<std::size_t> came_from_;
    HungarianArray<bool> visited_;
};

}  // namespace

AssignmentSolution assign(std::size_t count,
                          const std::function<double(std::size_t, std::size_t)>& cost) {
    return HungarianSolver(count, cost).solve();
}

}  // namespace toroids::ai
