// Plan execution, validation and replanning. The search itself is in htn_decompose.cpp.
#include "toroids/ai/planning/htn.hpp"

#include <algorithm>

namespace toroids::ai {
namespace {

using RestingTasks = decltype(HtnRun::resting);

std::optional<std::size_t> next_primitive_from(const TaskNetwork& network,
                                               const Decomposition& plan, std::size_t first) {
    for (std::size_t i = first; i < plan.tree.size(); ++i) {
        if (network.task(plan.tree[i].task).kind == HtnTask::Kind::Primitive) return i;
    }
    return std::nullopt;
}

// Only the tasks that were begun go on cooldown.
void end_plan(const TaskNetwork& network, HtnRun& run, Ticks now) {
    for (std::size_t i = 0; i <= *run.entry; ++i) {
        const TaskKey task = run.plan.tree[i].task;
        const Ticks rest = network.task(task).rest;
        if (rest == Ticks{}) continue;
        run.cooldowns.erase_if([&](const HtnRun::TaskCooldown& cooldown) {
            return cooldown.task == task || cooldown.until <= now;
        });
        run.cooldowns.push_back({task, deadline(now, rest)});
    }
    run.entry.reset();
}

void add_tasks_on_cooldown(RestingTasks& resting, const HtnRun& run, Ticks now) {
    for (const auto& [task, until] : run.cooldowns) {
        if (now < until && std::ranges::count(resting, task) == 0) resting.push_back(task);
    }
}

// Whether the precondition of each task that has yet to begin, compound or primitive, would hold.
// `world` is the state after the running primitive.
bool are_later_tasks_valid(const TaskNetwork& network, const HtnRun& run, Blackboard world) {
    for (std::size_t i = *run.entry + 1; i < run.plan.tree.size(); ++i) {
        const HtnTask& task = network.task(run.plan.tree[i].task);
        if (!task.when.holds(world)) return false;
        task.effects.apply(world, network.schema());
    }
    return true;
}

// The facts may show the running primitive's numeric effects already, as when a shot has been fired
// and its task has yet to end. So the plan is valid if it works either with them or without them.
bool is_plan_still_valid(const TaskNetwork& network, const HtnRun& run, const Blackboard& facts) {
    const Effects& effects = network.task(*run.current()).effects;
    Blackboard world = facts;
    effects.apply(world, network.schema());
    if (are_later_tasks_valid(network, run, world)) return true;
    world.numbers = facts.numbers;
    return !effects.numbers.empty() && are_later_tasks_valid(network, run, world);
}

}  // namespace

void conclude(const TaskNetwork& network, HtnRun& run, Status status, Ticks now) {
    if (!run.entry || status == Status::Running) return;
    const auto next = next_primitive_from(network, run.plan, *run.entry + 1);
    if (status == Status::Failure || !next) {
        end_plan(network, run, now);
        return;
    }
    run.entry = next;
    run.began = now;
}

bool replan(const TaskNetwork& network, HtnRun& run, const Blackboard& facts, Ticks now) {
    if (run.entry && !is_plan_still_valid(network, run, facts)) end_plan(network, run, now);
    RestingTasks resting = run.entry ? run.resting : RestingTasks{};
    add_tasks_on_cooldown(resting, run, now);
    // A task of the running plan stays available, even if the previous plan put it on cooldown.
    if (run.entry) {
        resting.erase_if([&](TaskKey task) {
            return std::ranges::count(run.plan.tree, task, &Decomposition::ChosenTask::task) > 0;
        });
    }
    const Decomposition plan = decompose(network, facts, resting);
    if (run.entry) {
        if (!plan.is_better_than(run.plan)) return false;
        end_plan(network, run, now);
    }
    run.plan = plan;
    run.entry = next_primitive_from(network, plan, 0);
    run.began = now;
    run.resting = resting;
    add_tasks_on_cooldown(run.resting, run, now);
    return run.entry.has_value();
}

}  // namespace toroids::ai
