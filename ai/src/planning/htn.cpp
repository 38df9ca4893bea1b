#include "toroids/ai/planning/htn.hpp"

#include <algorithm>

namespace toroids::ai {
namespace {

using HtnRejectReason = Decomposition::RejectedTask::RejectReason;

TaskSet task_bit(TaskKey task) { return TaskSet{1} << static_cast<unsigned>(task); }

// The tasks still to be planned: the rest of one list, and then the rest of the outer lists. Each
// call of plan_all() plans *all* of them, which lets a late failure backtrack to an early choice.
struct PendingHtnTasks {
    std::span<const TaskKey> tasks;
    std::uint8_t depth = 0;
    const PendingHtnTasks* outer = nullptr;
};

class HtnDecomposer {
public:
    HtnDecomposer(const TaskNetwork& network, TaskSet resting, Decomposition& plan)
        : network_(network), resting_(resting), plan_(plan), planned_state_(plan.facts) {}

    bool plan_all(const PendingHtnTasks& pending) {
        if (pending.tasks.empty()) return pending.outer == nullptr || plan_all(*pending.outer);
        const TaskKey key = pending.tasks.front();
        if (!may_try(key, pending.depth)) return false;

        const FactSet before = planned_state_.flags;
        plan_.tree.push_back({key, pending.depth});
        if (expand_task(network_.task(key),
                        {pending.tasks.subspan(1), pending.depth, pending.outer}))
            return true;
        plan_.tree.pop_back();
        planned_state_.flags = before;
        return false;
    }

private:
    bool expand_task(const HtnTask& task, const PendingHtnTasks& rest) {
        const auto child_depth = static_cast<std::uint8_t>(rest.depth + 1);
        if (task.kind == HtnTask::Kind::Primitive) {
            planned_state_.flags = task.effects.applied_to(planned_state_.flags);
            return plan_all(rest);
        }
        if (task.kind == HtnTask::Kind::Sequence)
            return plan_all({task.children, child_depth, &rest});
        for (std::size_t i = 0; i < task.children.size(); ++i) {
            plan_.tree.back().choice = static_cast<std::uint8_t>(i);
            if (plan_all({{&task.children[i], 1}, child_depth, &rest})) return true;
        }
        return false;
    }

    bool may_try(TaskKey key, std::size_t depth) {
        if (plan_.tried == network_.budget) {
            plan_.status = PlanStatus::BudgetExhausted;
            return false;
        }
        ++plan_.tried;
        if ((resting_ & task_bit(key)) != 0) return reject(key, HtnRejectReason::Resting);
        if (!network_.task(key).when.holds(planned_state_))
            return reject(key, HtnRejectReason::Condition);
        if (depth >= max_task_depth) return reject(key, HtnRejectReason::TooDeep);
        if (plan_.tree.full()) return reject(key, HtnRejectReason::PlanFull);
        return true;
    }

    bool reject(TaskKey key, HtnRejectReason reason) {
        auto& rejected = plan_.rejected;
        if (!rejected.full() &&
            std::ranges::count(rejected, key, &Decomposition::RejectedTask::task) == 0)
            rejected.push_back({key, reason, planned_state_.flags});
        return false;
    }

    const TaskNetwork& network_;
    TaskSet resting_;
    Decomposition& plan_;
    Blackboard planned_state_;
};

std::optional<std::uint8_t> next_primitive_from(const TaskNetwork& network,
                                                const Decomposition& plan, std::size_t first) {
    for (std::size_t i = first; i < plan.tree.size(); ++i) {
        if (network.task(plan.tree[i].task).kind == HtnTask::Kind::Primitive)
            return static_cast<std::uint8_t>(i);
    }
    return std::nullopt;
}

// Only the tasks that were begun go on cooldown.
void end_plan(const TaskNetwork& network, HtnRun& run, Ticks now) {
    for (std::size_t i = 0; i <= *run.entry; ++i) {
        const TaskKey task = run.plan.tree[i].task;
        run.cooldown_until.at(static_cast<std::size_t>(task)) = now + network.task(task).rest;
    }
    run.entry.reset();
}

TaskSet tasks_on_cooldown(const HtnRun& run, Ticks now) {
    TaskSet resting = 0;
    for (std::size_t i = 0; i < max_tasks; ++i) {
        if (now < run.cooldown_until.at(i)) resting |= task_bit(static_cast<TaskKey>(i));
    }
    return resting;
}

TaskSet tasks_in_plan(const Decomposition& plan) {
    TaskSet tasks = 0;
    for (const Decomposition::ChosenTask& entry : plan.tree) tasks |= task_bit(entry.task);
    return tasks;
}

// Whether the precondition of each task that has yet to begin, compound or primitive, would still
// hold.
bool is_plan_still_valid(const TaskNetwork& network, const HtnRun& run, Blackboard world) {
    for (std::size_t i = *run.entry; i < run.plan.tree.size(); ++i) {
        const HtnTask& task = network.task(run.plan.tree[i].task);
        if (i != *run.entry && !task.when.holds(world)) return false;
        if (task.kind == HtnTask::Kind::Primitive)
            world.flags = task.effects.applied_to(world.flags);
    }
    return true;
}

}  // namespace

bool Decomposition::is_better_than(const Decomposition& other) const {
    const auto [mine, theirs] =
        std::ranges::mismatch(tree, other.tree, {}, &ChosenTask::choice, &ChosenTask::choice);
    return mine != tree.end() && theirs != other.tree.end() && mine->choice < theirs->choice;
}

Decomposition decompose(const TaskNetwork& network, const Blackboard& facts, TaskSet resting) {
    static constexpr std::array root{TaskKey::Root};
    Decomposition plan{.facts = facts};
    if (HtnDecomposer(network, resting, plan).plan_all({root})) plan.status = PlanStatus::Found;
    return plan;
}

void conclude(const TaskNetwork& network, HtnRun& run, Status status, Ticks now) {
    if (!run.entry || status == Status::Running) return;
    const auto next = next_primitive_from(network, run.plan, *run.entry + 1U);
    if (status == Status::Failure || !next) {
        end_plan(network, run, now);
        return;
    }
    run.entry = next;
    run.began = now;
}

bool replan(const TaskNetwork& network, HtnRun& run, const Blackboard& facts, Ticks now) {
    if (run.entry && !is_plan_still_valid(network, run, facts)) end_plan(network, run, now);
    TaskSet resting = tasks_on_cooldown(run, now);
    // A task of the running plan stays available, even if the previous plan put it on cooldown.
    if (run.entry) resting = (resting | run.resting) & ~tasks_in_plan(run.plan);
    const Decomposition plan = decompose(network, facts, resting);
    if (run.entry) {
        if (!plan.is_better_than(run.plan)) return false;
        end_plan(network, run, now);
    }
    run.plan = plan;
    run.entry = next_primitive_from(network, plan, 0);
    run.began = now;
    run.resting = resting | tasks_on_cooldown(run, now);
    return run.entry.has_value();
}

}  // namespace toroids::ai
