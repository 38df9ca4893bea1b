// The search for a plan. It keeps its own stack, which is the plan so far, so that neither a long
// plan nor a deep one can overflow the call stack.
#include <algorithm>
#include <limits>

#include "toroids/ai/planning/htn.hpp"

namespace toroids::ai {
namespace {

class HtnDecomposer {
public:
    HtnDecomposer(const TaskNetwork& network, std::span<const TaskKey> resting, Decomposition& plan)
        : network_(network), resting_(resting), plan_(plan), planned_state_(plan.facts) {}

    PlanStatus search() {
        for (Place place; plan_.tried < network_.settings().budget;) {
            ++plan_.tried;
            if (try_to_add(place)) {
                if (!advance(place)) return PlanStatus::Found;
            } else if (!backtrack(place)) {
                return has_met_depth_limit_ ? PlanStatus::BudgetExhausted : PlanStatus::NoPlan;
            }
        }
        plan_.tree.clear();
        return PlanStatus::BudgetExhausted;
    }

private:
    using RejectReason = Decomposition::RejectedTask::RejectReason;
    static constexpr std::size_t no_parent = std::numeric_limits<std::size_t>::max();

    // A place in the plan: one child of an entry of `plan_.tree`. The default is the root's place.
    struct Place {
        std::size_t parent = no_parent;
        std::uint32_t child = 0;
    };
    // What is needed to go on from an entry of the plan, or to undo it.
    struct Frame {
        Place place;
        FactSet flags_before;
    };

    const HtnTask& task_of(std::size_t entry) const {
        return network_.task(plan_.tree[entry].task);
    }

    bool try_to_add(Place place) {
        const bool is_root = place.parent == no_parent;
        const TaskKey key = is_root ? TaskKey::Root : task_of(place.parent).children[place.child];
        const std::uint32_t depth = is_root ? 0 : plan_.tree[place.parent].depth + 1;
        const HtnTask& task = network_.task(key);
        if (std::ranges::count(resting_, key) > 0) return reject(key, RejectReason::Resting);
        if (!task.when.holds(planned_state_)) return reject(key, RejectReason::Condition);
        if (depth >= network_.settings().max_depth) {
            has_met_depth_limit_ = true;
            return reject(key, RejectReason::TooDeep);
        }
        plan_.tree.push_back({key, depth});
        frames_.push_back({place, planned_state_.flags});
        for (const NumberEffect& effect : task.effects.numbers)
            numbers_before_.push_back(planned_state_.get(effect.fact));
        task.effects.apply(planned_state_, network_.schema());
        return true;
    }

    // Moves `place` on from the task that was just added there. Returns false if the plan is whole.
    bool advance(Place& place) const {
        const std::size_t added = plan_.tree.size() - 1;
        if (task_of(added).kind != HtnTask::Kind::Primitive) {
            place = {added, 0};
            return true;
        }
        for (; place.parent != no_parent; place = frames_[place.parent].place) {
            const HtnTask& parent = task_of(place.parent);
            if (parent.kind == HtnTask::Kind::Sequence && ++place.child < parent.children.size())
                return true;
        }
        return false;
    }

    // Undoes the plan back to the latest selector that has a child left to try, and moves `place`
    // to that child. Returns false if there is none.
    bool backtrack(Place& place) {
        for (std::size_t last = plan_.tree.size(); last-- > 0;) {
            const HtnTask& task = task_of(last);
            std::uint32_t& choice = plan_.tree[last].choice;
            if (task.kind == HtnTask::Kind::Selector && ++choice < task.children.size()) {
                place = {last, choice};
                return true;
            }
            planned_state_.flags = frames_[last].flags_before;
            const std::size_t kept = numbers_before_.size() - task.effects.numbers.size();
            for (std::size_t i = 0; i < task.effects.numbers.size(); ++i)
                planned_state_.set(task.effects.numbers[i].fact, numbers_before_[kept + i]);
            numbers_before_.truncate(kept);
            frames_.truncate(last);
            plan_.tree.truncate(last);
        }
        return false;
    }

    bool reject(TaskKey key, RejectReason reason) {
        if (std::ranges::count(plan_.rejected, key, &Decomposition::RejectedTask::task) > 0)
            return false;
        plan_.rejected.push_back({key, reason, planned_state_.flags});
        for (std::size_t i = 0; !numbers_before_.empty() && i < Blackboard::max_numbers; ++i) {
            const auto fact = static_cast<NumberKey>(i);
            const float value = planned_state_.get(fact);
            if (value != plan_.facts.get(fact) && network_.task(key).when.tests(fact))
                plan_.planned_numbers.push_back({key, fact, value});
        }
        return false;
    }

    const TaskNetwork& network_;
    std::span<const TaskKey> resting_;
    Decomposition& plan_;
    Blackboard planned_state_;
    SmallVector<Frame, Decomposition::inline_tasks> frames_;  // Parallel to `plan_.tree`.
    // For each numeric effect in the plan, its fact's value before the effect's task.
    SmallVector<float, 2 * Decomposition::inline_tasks> numbers_before_;
    bool has_met_depth_limit_ = false;
};

}  // namespace

bool Decomposition::is_better_than(const Decomposition& other) const {
    const auto [mine, theirs] =
        std::ranges::mismatch(tree, other.tree, {}, &ChosenTask::choice, &ChosenTask::choice);
    return mine != tree.end() && theirs != other.tree.end() && mine->choice < theirs->choice;
}

Blackboard Decomposition::facts_seen_by(const RejectedTask& rejection) const {
    Blackboard seen = facts;
    seen.flags = rejection.planned;
    for (const PlannedNumber& number : planned_numbers) {
        if (number.task == rejection.task) seen.set(number.fact, number.value);
    }
    return seen;
}

Decomposition decompose(const TaskNetwork& network, const Blackboard& facts,
                        std::span<const TaskKey> resting) {
    Decomposition plan{.facts = facts};
    plan.status = HtnDecomposer(network, resting, plan).search();
    return plan;
}

}  // namespace toroids::ai
