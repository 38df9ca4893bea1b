#include "toroids/ai/groups/assignment.hpp"

#include <limits>

namespace toroids::ai {
namespace {

// Agents are added one at a time, each along the cheapest augmenting path to a free slot.
// Potentials on agents and slots keep every reduced cost non-negative, so the path search is
// Dijkstra's.
class Hungarian {
public:
    Hungarian(std::size_t count, const std::function<double(std::size_t, std::size_t)>& cost)
        : count_(count),
          holder_(count + 1, nobody),
          agent_price_(count, 0),
          slot_price_(count + 1, 0) {
        for (std::size_t i = 0; i < count * count; ++i)
            costs_.push_back(cost(i / count, i % count));
    }

    AssignmentSolution solve() {
        for (std::size_t agent = 0; agent < count_; ++agent) seat(agent);
        return {holder_.begin(), holder_.end() - 1};
    }

private:
    template <class T>
    using Row = SmallVector<T, 17>;

    static constexpr std::size_t nobody = std::numeric_limits<std::size_t>::max();

    void seat(std::size_t agent) {
        const std::size_t door = count_;  // The new agent starts in this extra slot.
        holder_[door] = agent;
        slack_ = Row<double>(count_ + 1, std::numeric_limits<double>::infinity());
        came_from_ = Row<std::size_t>(count_ + 1, door);
        visited_ = Row<bool>(count_ + 1, false);
        std::size_t slot = door;
        while (holder_[slot] != nobody) slot = step_from(slot);
        for (; slot != door; slot = came_from_[slot]) holder_[slot] = holder_[came_from_[slot]];
    }

    // Relaxes the edges from the agent in slot `from`, and returns the slot that is now the
    // cheapest to reach.
    std::size_t step_from(std::size_t from) {
        visited_[from] = true;
        const std::size_t agent = holder_[from];
        std::size_t next = nobody;
        for (std::size_t slot = 0; slot < count_; ++slot) {
            if (visited_[slot]) continue;
            const double reduced =
                costs_[agent * count_ + slot] - agent_price_[agent] - slot_price_[slot];
            if (reduced < slack_[slot]) {
                slack_[slot] = reduced;
                came_from_[slot] = from;
            }
            if (next == nobody || slack_[slot] < slack_[next]) next = slot;
        }
        const double rise = slack_[next];
        for (std::size_t slot = 0; slot <= count_; ++slot) {
            if (visited_[slot]) {
                agent_price_[holder_[slot]] += rise;
                slot_price_[slot] -= rise;
            } else {
                slack_[slot] -= rise;
            }
        }
        return next;
    }

    std::size_t count_;
    SmallVector<double, 256> costs_;
    Row<std::size_t> holder_;
    Row<double> agent_price_;
    Row<double> slot_price_;
    Row<double> slack_;
    Row<std::size_t> came_from_;
    Row<bool> visited_;
};

}  // namespace

AssignmentSolution assign(std::size_t count,
                          const std::function<double(std::size_t, std::size_t)>& cost) {
    return Hungarian(count, cost).solve();
}

}  // namespace toroids::ai
