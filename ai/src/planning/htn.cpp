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

// Whether the precondition of each task from `first` on, compound or primitive, would hold. `world`
// is the state before that task.
bool is_valid_from(const TaskNetwork& network, const Decomposition& plan, std::size_t first,
                   Blackboard world) {
    for (std::size_t i = first; i < plan.tree.size(); ++i) {
        const HtnTask& task = network.task(plan.tree[i].task);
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
    if (is_valid_from(network, run.plan, *run.entry + 1, world)) return true;
    world.numbers = facts.numbers;
    return !effects.numbers.empty() && is_valid_from(network, run.plan, *run.entry + 1, world);
}

// Returns `world` after the effects of the plan's entries from `first` up to, but not including,
// `last`.
Blackboard after_htn_effects(const TaskNetwork& network, const Decomposition& plan,
                             std::size_t first, std::size_t last, Blackboard world) {
    for (std::size_t i = first; i < last; ++i)
        network.task(plan.tree[i].task).effects.apply(world, network.schema());
    return world;
}

// What the facts would be if only the plan had changed them since the last replan().
//
// Senses may report an effect early, late or never. So a fact's real value also counts as expected
// if it has not changed, if the running primitive gives it, or if the finished ones gave it.
Blackboard expected_htn_facts(const TaskNetwork& network, const HtnRun& run,
                              const Blackboard& facts) {
    const Decomposition& plan = run.plan;
    const std::size_t entry = *run.entry;
    Blackboard expected = after_htn_effects(network, plan, run.last_entry, entry, run.last_facts);
    const Blackboard early = after_htn_effects(network, plan, entry, entry + 1, expected);
    const Blackboard late = after_htn_effects(network, plan, 0, entry, plan.facts);
    const auto accept_if_predicted = [&](auto key) {
        const auto value = facts.get(key);
        if (value == run.last_facts.get(key) || value == early.get(key) ||
            (value == late.get(key) && value != plan.facts.get(key)))
            expected.set(key, value);
    };
    for (std::size_t i = 0; i < Blackboard::max_flags; ++i)
        accept_if_predicted(static_cast<FlagKey>(i));
    for (std::size_t i = 0; i < Blackboard::max_numbers; ++i)
        accept_if_predicted(static_cast<NumberKey>(i));
    return expected;
}

// Returns `facts`, with each one that the plan has changed so far put back as the plan found it.
Blackboard without_htn_effects(const TaskNetwork& network, const HtnRun& run, Blackboard facts) {
    const auto restore = [&](auto key) { facts.set(key, run.plan.facts.get(key)); };
    for (std::size_t i = 0; i <= *run.entry; ++i) {
        const Effects& effects = network.task(run.plan.tree[i].task).effects;
        (effects.flags.yes | effects.flags.no).for_each(restore);
        for (const NumberEffect& effect : effects.numbers) restore(effect.fact);
    }
    return facts;
}

// Whether `candidate` should replace the running plan. It must be better, and not merely because of
// that plan's own effects. Asking only whether any fact has changed unexpectedly would not do,
// because some sensed number changes on almost every tick.
bool should_interrupt_htn_plan(const TaskNetwork& network, const HtnRun& run,
                               const Decomposition& candidate, const RestingTasks& resting) {
    if (!candidate.is_better_than(run.plan)) return false;
    if (network.settings().replans_on_own_effects) return true;
    const Blackboard& facts = candidate.facts;
    if (!is_valid_from(network, candidate, 0, expected_htn_facts(network, run, facts))) return true;
    // The candidate needs no unexpected change, but it may hide another better plan that does.
    return decompose(network, without_htn_effects(network, run, facts), resting)
        .is_better_than(run.plan);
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
    const bool keeps_plan = run.entry && !should_interrupt_htn_plan(network, run, plan, resting);
    if (!keeps_plan) {
        if (run.entry) end_plan(network, run, now);
        run.plan = plan;
        run.entry = next_primitive_from(network, plan, 0);
        run.began = now;
        run.resting = resting;
        add_tasks_on_cooldown(run.resting, run, now);
    }
    run.last_facts = facts;
    run.last_entry = run.entry.value_or(0);
    return !keeps_plan && run.entry;
}

}  // namespace toroids::ai
