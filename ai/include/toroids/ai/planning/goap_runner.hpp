// Selects goals, plans, and runs the plan with a program's functions, bound by name. It makes the
// calls that processor.hpp describes. One runner serves every agent of a kind, and each agent keeps
// its own PlanRun and Blackboard.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "toroids/ai/core/action_binding.hpp"
#include "toroids/ai/planning/processor.hpp"

namespace toroids::ai {

/// The functions of an ActionBinding, and those that tell the planner more about the action.
template <class Agent>
struct GoapBinding {
    std::string name;
    std::function<Status(Agent&)> tick{};  ///< Required. Called on each tick of the action.
    std::function<void(Agent&)> start{};   ///< Optional. Called before the first tick.
    std::function<void(Agent&)> stop{};    ///< Optional. Called after the last tick.
    /// Optional. Added to the action's cost when the agent plans, such as for the time to walk
    /// there. Return `ruled_out` if the action is unavailable.
    std::function<Cost(const Agent&)> extra_cost{};
    /// Optional. Gives ActionProgress::to_go. An action without it never counts as stalled.
    std::function<float(const Agent&)> to_go{};
    /// Optional. Gives ActionProgress::committed.
    std::function<bool(const Agent&)> is_committed{};
};

/// A domain together with the functions that carry out its actions for an `Agent`.
template <class Agent>
class GoapRunner {
public:
    /// Throws std::invalid_argument unless `bindings` has each action's name once, and no other.
    GoapRunner(GoapDomain domain, std::vector<GoapBinding<Agent>> bindings)
        : domain_(std::move(domain)),
          actions_(
              domain_.actions(), [](const PlanAction&) { return true; }, std::move(bindings)) {}

    const GoapDomain& domain() const { return domain_; }

    /// Reviews the plan, plans again if need be, and ticks the current step. If the step succeeds,
    /// its effects are applied to `facts`. Returns Success when a plan's last step succeeds, and
    /// Failure when there is no plan. After a step fails, the next tick looks for another plan.
    ///
    /// `planner` is scratch memory, which agents may share. If `trace` is given, it is overwritten
    /// with each new decision.
    Status tick(Agent& agent, PlanRun& run, Blackboard& facts, Ticks now, Planner& planner,
                ReplanTrace* trace = nullptr) const {
        const auto previous = running_action(run);
        const std::size_t previous_step = run.step;
        const auto reason = review(domain_, run, facts, now, false, FinishedEffects::InFacts);
        const bool has_new_plan = reason && plan(agent, run, *reason, facts, now, planner, trace);
        if (has_new_plan || !run.goal || run.step != previous_step) {
            if (previous) actions_.stop(*previous, agent);
            if (!run.goal) return Status::Failure;
            actions_.start(*run.current(), agent);
        }
        return tick_step(agent, run, facts, now);
    }

    /// Stops the running step, and drops the plan. The step does not count as having failed.
    void stop(Agent& agent, PlanRun& run, const Blackboard& facts, Ticks now) const {
        if (!run.goal) return;
        if (const auto action = running_action(run)) {
            actions_.stop(*action, agent);
        } else {
            // A step has just ended, so its goal's rest or its action's ban has yet to begin.
            review(domain_, run, facts, now);
        }
        run.goal.reset();
        run.fault = {};
        run.decided.reset();
    }

private:
    static std::optional<ActionKey> running_action(const PlanRun& run) {
        return run.progress.status == Status::Running ? run.current() : std::nullopt;
    }

    // Returns whether a new plan was adopted.
    bool plan(const Agent& agent, PlanRun& run, ReplanReason reason, const Blackboard& facts,
              Ticks now, Planner& planner, ReplanTrace* trace) const {
        decltype(ReplanTrace::costs) costs;
        for (const PlanAction& action : domain_.actions()) {
            const auto& extra_cost = actions_[costs.size()].extra_cost;
            costs.push_back(action.cost + (extra_cost ? extra_cost(agent) : 0));
        }
        const auto decision = decide(domain_, run, reason, facts, costs, planner, now);
        if (decision && trace != nullptr) *trace = *decision;
        return decision && decision->goal;
    }

    Status tick_step(Agent& agent, PlanRun& run, Blackboard& facts, Ticks now) const {
        const ActionKey action = *run.current();
        const GoapBinding<Agent>& binding = actions_[action];
        const Status status = binding.tick(agent);
        if (status == Status::Running) {
            run.report({.to_go = binding.to_go ? binding.to_go(agent) : 0,
                        .waiting = !binding.to_go,
                        .committed = binding.is_committed && binding.is_committed(agent)},
                       now);
            return status;
        }
        run.report({.status = status}, now);
        actions_.stop(action, agent);
        if (status == Status::Failure) return Status::Running;
        const FactSet imagined = domain_.imagined();
        facts.flags =
            domain_.action(action).effects.without({imagined, imagined}).applied_to(facts.flags);
        return run.step + 1 == run.steps.size() ? Status::Success : Status::Running;
    }

    GoapDomain domain_;
    BoundActions<GoapBinding<Agent>> actions_;
};

}  // namespace toroids::ai
