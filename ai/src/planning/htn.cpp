#include "toroids/ai/planning/htn.hpp"

#include <algorithm>

namespace toroids::ai {
namespace {

using Refused = Decomposition::RejectedTask::RejectReason;

TaskSet bit_of(TaskKey task) { return TaskSet{1} << static_cast<unsigned>(task); }

// The tasks still to be planned: the rest of one list, and then the rest of the outer lists. Each
// call of plan_all() plans *all* of them, which lets a late failure backtrack to an early choice.
struct Remainder {
    std::span<const TaskKey> tasks;
    std::uint8_t depth = 0;
    const Remainder* then = nullptr;
};

class Decomposer {
public:
    Decomposer(const TaskNetwork& network, TaskSet resting, Decomposition& plan)
        : network_(network), resting_(resting), plan_(plan), world_(plan.facts) {}

    bool plan_all(const Remainder& remainder) {
        if (remainder.tasks.empty()) return remainder.then == nullptr || plan_all(*remainder.then);
        const TaskKey key = remainder.tasks.front();
        if (!admits(key, remainder.depth)) return false;

        const FactSet before = world_.flags;
        plan_.tree.push_back({key, remainder.depth});
        if (expand(network_.task(key),
                   {remainder.tasks.subspan(1), remainder.depth, remainder.then}))
            return true;
        plan_.tree.pop_back();
        world_.flags = before;
        return false;
    }

private:
    bool expand(const HtnTask& task, const Remainder& rest) {
        const auto inside = static_cast<std::uint8_t>(rest.depth + 1);
        if (task.kind == HtnTask::Kind::Primitive) {
            world_.flags = task.gives.applied_to(world_.flags);
            return plan_all(rest);
        }
        if (task.kind == HtnTask::Kind::Sequence) return plan_all({task.children, inside, &rest});
        for (std::size_t i = 0; i < task.children.size(); ++i) {
            plan_.tree.back().choice = static_cast<std::uint8_t>(i);
            if (plan_all({{&task.children[i], 1}, inside, &rest})) return true;
        }
        return false;
    }

    bool admits(TaskKey key, std::size_t depth) {
        if (plan_.tried == network_.budget) {
            plan_.status = PlanStatus::BudgetExhausted;
            return false;
        }
        ++plan_.tried;
        if ((resting_ & bit_of(key)) != 0) return refuse(key, Refused::Resting);
        if (!network_.task(key).when.holds(world_)) return refuse(key, Refused::Condition);
        if (depth >= max_task_depth || plan_.tree.full()) return refuse(key, Refused::TooDeep);
        return true;
    }

    bool refuse(TaskKey key, Refused why) {
        auto& refused = plan_.refused;
        if (!refused.full() &&
            std::ranges::count(refused, key, &Decomposition::RejectedTask::task) == 0)
            refused.push_back({key, why, world_.flags});
        return false;
    }

    const TaskNetwork& network_;
    TaskSet resting_;
    Decomposition& plan_;
    Blackboard world_;
};

std::optional<std::uint8_t> primitive_from(const TaskNetwork& network, const Decomposition& plan,
                                           std::size_t first) {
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
        run.rested_by.at(static_cast<std::size_t>(task)) = now + network.task(task).rest;
    }
    run.entry.reset();
}

TaskSet resting_at(const HtnRun& run, Ticks now) {
    TaskSet resting = 0;
    for (std::size_t i = 0; i < max_tasks; ++i) {
        if (now < run.rested_by.at(i)) resting |= bit_of(static_cast<TaskKey>(i));
    }
    return resting;
}

TaskSet tasks_of(const Decomposition& plan) {
    TaskSet tasks = 0;
    for (const Decomposition::ChosenTask& entry : plan.tree) tasks |= bit_of(entry.task);
    return tasks;
}

// Whether the precondition of each task that has yet to begin, compound or primitive, would still
// hold.
bool is_sound(const TaskNetwork& network, const HtnRun& run, Blackboard world) {
    for (std::size_t i = *run.entry; i < run.plan.tree.size(); ++i) {
        const HtnTask& task = network.task(run.plan.tree[i].task);
        if (i != *run.entry && !task.when.holds(world)) return false;
        if (task.kind == HtnTask::Kind::Primitive) world.flags = task.gives.applied_to(world.flags);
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
    if (Decomposer(network, resting, plan).plan_all({root})) plan.status = PlanStatus::Found;
    return plan;
}

void conclude(const TaskNetwork& network, HtnRun& run, Status status, Ticks now) {
    if (!run.entry || status == Status::Running) return;
    const auto next = primitive_from(network, run.plan, *run.entry + 1U);
    if (status == Status::Failure || !next) {
        end_plan(network, run, now);
        return;
    }
    run.entry = next;
    run.began = now;
}

bool replan(const TaskNetwork& network, HtnRun& run, const Blackboard& facts, Ticks now) {
    if (run.entry && !is_sound(network, run, facts)) end_plan(network, run, now);
    TaskSet resting = resting_at(run, now);
    // A task of the running plan stays available, even if the previous plan put it on cooldown.
    if (run.entry) resting = (resting | run.resting) & ~tasks_of(run.plan);
    const Decomposition plan = decompose(network, facts, resting);
    if (run.entry) {
        if (!plan.is_better_than(run.plan)) return false;
        end_plan(network, run, now);
    }
    run.plan = plan;
    run.entry = primitive_from(network, plan, 0);
    run.began = now;
    run.resting = resting | resting_at(run, now);
    return run.entry.has_value();
}

}  // namespace toroids::ai
