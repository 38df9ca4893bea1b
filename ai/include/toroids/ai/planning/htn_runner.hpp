// Plans with a task network, and runs the plan with a program's functions, bound by name. One
// runner serves every agent of a kind, and each agent keeps its own HtnRun and Blackboard.
#pragma once

#include <utility>
#include <vector>

#include "toroids/ai/core/action_binding.hpp"
#include "toroids/ai/planning/htn.hpp"

namespace toroids::ai {

/// A network together with the functions that carry out its primitives for an `Agent`.
template <class Agent>
class HtnRunner {
public:
    /// Throws std::invalid_argument unless `bindings` has each primitive's name once, and no other.
    HtnRunner(TaskNetwork network, std::vector<ActionBinding<Agent>> bindings)
        : network_(std::move(network)),
          actions_(network_.tasks(), is_primitive, std::move(bindings)) {}

    const TaskNetwork& network() const { return network_; }

    /// Calls replan(), and ticks the current primitive. If the primitive succeeds, its effects are
    /// applied to `facts`. Returns Success when a plan's last primitive succeeds, and Failure when
    /// a primitive fails or there is no plan.
    Status tick(Agent& agent, HtnRun& run, Blackboard& facts, Ticks now) const {
        // The facts may have changed since the last primitive ended.
        if (run.entry && !run.has_started && !network_.task(*run.current()).when.holds(facts))
            conclude(network_, run, Status::Failure, now);
        const auto previous = run.current();
        const bool has_plan_changed = replan(network_, run, facts, now) || !run.entry;
        if (has_plan_changed && std::exchange(run.has_started, false))
            actions_.stop(*previous, agent);
        if (!run.entry) return Status::Failure;

        const TaskKey task = *run.current();
        if (!std::exchange(run.has_started, true)) actions_.start(task, agent);
        const Status status = actions_[task].tick(agent);
        if (status == Status::Running) return status;
        run.has_started = false;
        actions_.stop(task, agent);
        if (status == Status::Success) network_.task(task).effects.apply(facts, network_.schema());
        conclude(network_, run, status, now);
        return run.entry ? Status::Running : status;
    }

    /// Stops the running primitive, and drops the plan.
    void stop(Agent& agent, HtnRun& run, Ticks now) const {
        if (std::exchange(run.has_started, false)) actions_.stop(*run.current(), agent);
        conclude(network_, run, Status::Failure, now);
    }

private:
    static bool is_primitive(const HtnTask& task) { return task.kind == HtnTask::Kind::Primitive; }

    TaskNetwork network_;
    BoundActions<ActionBinding<Agent>> actions_;
};

}  // namespace toroids::ai
