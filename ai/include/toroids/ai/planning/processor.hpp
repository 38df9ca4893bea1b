// GOAP goal selection, plan execution monitoring and replanning. The agent processor picks a goal,
// validates the plan for it, and decides when to plan again.
//
// Each tick the caller runs the current step, and passes its progress to report(). On each AI
// update, review() advances past a finished step and validates the remaining steps against the
// facts. review() is cheap, and says whether to call decide(). decide() is expensive, because the
// caller must first compute every action's cost.
//
// An agent does not oscillate, because a plan is interrupted only by a higher-priority goal that
// has a plan of its own. An agent does not get stuck, because a step that makes no progress is
// dropped. An action that fails or stalls is banned for a while, and costs more for longer
// (action_failures.hpp). GoapRunner (goap_runner.hpp) makes all these calls for you.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/planning/action_failures.hpp"
#include "toroids/ai/planning/agenda.hpp"

namespace toroids::ai {

/// The actions of a plan, in order.
using Steps = SmallVector<ActionKey, 10>;

/// Why an agent is planning.
enum class ReplanReason : std::uint8_t {
    Idle,       ///< The agent has no plan.
    Finished,   ///< The plan's last step is done.
    Failed,     ///< A step reported failure.
    Stalled,    ///< A step timed out without progress.
    Broken,     ///< The facts have changed, and the rest of the plan is invalid.
    Abandoned,  ///< The caller dropped the plan, for example because a target is gone.
    Outranked,  ///< A higher-priority goal has become active.
    Overruled,  ///< The caller forced a change of goal. review() never returns this.
};

/// The outcome for one goal in one decision.
struct Verdict {
    enum class Kind : std::uint8_t {
        Chosen,
        Unwanted,  ///< The goal's `when` is false.
        Met,
        Resting,  ///< The goal is on cooldown. `cooldown` says why.
        NoPlan,
        OverBudget,
        Outranked,  ///< The chosen or current goal has higher priority.
        Overruled,  ///< Another goal was forced.
    };

    /// A goal's cooldown: Goal::rest after it was met, or GoapSettings::retry after a failed
    /// search.
    struct GoalCooldown {
        Kind cause = Kind::Met;  ///< Met, NoPlan or OverBudget.
        Ticks until;
    };

    Kind kind = Kind::Outranked;
    Literals lacking;       ///< For NoPlan: see PlanResult::lacking.
    GoalCooldown cooldown;  ///< For Resting.
};

/// Where a plan went wrong.
struct PlanFault {
    /// The step that failed or stalled, or whose preconditions no longer hold. Empty if the steps
    /// of a broken plan can all run, but no longer meet the goal.
    std::optional<ActionKey> step;
    Literals unmet;  ///< For a broken plan: the preconditions or goal facts that would be unmet.
};

/// A trace record, with all that is needed to explain why each other goal and plan was rejected.
struct ReplanTrace {
    Ticks at;
    ReplanReason reason = ReplanReason::Idle;
    PlanFault fault;              ///< For the reasons Failed, Stalled and Broken.
    std::optional<GoalKey> goal;  ///< Empty if no goal had a plan.
    Steps steps;
    Cost cost = 0;
    std::uint32_t expanded = 0;
    SmallVector<Verdict, 12> verdicts;  ///< Indexed by goal.
    SmallVector<Cost, 32> costs;  ///< Indexed by action: the costs used, after bans and penalties.
    Blackboard facts;
};

/// The current step's progress on one tick.
struct ActionProgress {
    Status status = Status::Running;
    /// Any measure that falls as the step nears its end, scaled to roughly the seconds remaining.
    float to_go = 0;
    bool waiting = false;  ///< The step is waiting on purpose, so `to_go` need not fall.
    /// The step is uninterruptible, as in mid-attack: other goals must wait.
    bool committed = false;
};

/// One agent's plan execution state: a plain value, for use with one domain.
struct PlanRun {
    std::optional<GoalKey> goal;
    Steps steps;
    std::size_t step = 0;  ///< The index in `steps` of the current step.
    Ticks began;           ///< When the current step began.
    ActionProgress progress;
    std::optional<float> min_to_go;
    Ticks progressed;         ///< When the current step last made progress.
    FactSet plan_only_facts;  ///< Those of GoapDomain::imagined() that this plan has made true.
    std::optional<Ticks> decided;
    SmallVector<Verdict::GoalCooldown, 12> cooldowns;  ///< Indexed by goal, as far as it goes.
    PlanFault fault;  ///< From review(), until decide() has put it in a trace.
    ActionFailures failures;
    /// If set, the only goal considered, whatever its `when`, until it is met or has no plan.
    std::optional<GoalKey> forced_goal;

    /// The current step's action. Empty while there is no plan, when the caller should run a
    /// fallback.
    std::optional<ActionKey> current() const {
        return goal ? std::optional(steps[step]) : std::nullopt;
    }
    /// Records the step's progress. The first Success or Failure is kept until the next review().
    void report(const ActionProgress& latest, Ticks now);
};

/// How review() treats the effects of a step that has just succeeded.
enum class FinishedEffects : std::uint8_t {
    Assumed,  ///< They hold whatever the facts say, because the senses may not show them yet.
    InFacts,  ///< The caller has applied them to the facts, so one that is missing has been undone.
};

/// Advances and validates the plan. Returns the reason to call decide(), if there is one. `abandon`
/// drops the plan, for a reason that the facts do not show.
std::optional<ReplanReason> review(const GoapDomain& domain, PlanRun& run, const Blackboard& facts,
                                   Ticks now, bool abandon = false,
                                   FinishedEffects finished = FinishedEffects::Assumed);

/// Plans for the highest-priority goal that has a plan. `costs` gives the actions' current costs,
/// as in PlanProblem, and may be empty. Bans and failure penalties are applied on top of them.
/// Returns nothing if nothing has changed.
std::optional<ReplanTrace> decide(const GoapDomain& domain, PlanRun& run,
                                  ReplanReason replan_reason, const Blackboard& facts,
                                  std::span<const Cost> costs, Planner& planner, Ticks now);

/// Another plan for a decision's goal.
struct Alternative {
    ActionKey action{};
    Cost cost = ruled_out;  ///< The cost of the best plan that relies on `action`.
    /// The missing facts, if `action` is available but there is no such plan.
    Literals lacking;
    PlanStatus status = PlanStatus::NoPlan;
};

/// Returns an entry for each other action that could have replaced the step that achieves the
/// goal's first unmet fact. Runs one search for each, so it is meant for overlays and logs.
std::vector<Alternative> alternatives(const GoapDomain& domain, const ReplanTrace& decision);

/// Searches for the cheapest plan for the decision's goal that includes `action` anywhere. Returns
/// nothing if the decision has no goal, or if the domain uses every fact, since the search needs a
/// spare one.
std::optional<Alternative> cheapest_plan_with(const GoapDomain& domain, const ReplanTrace& decision,
                                              ActionKey action);

}  // namespace toroids::ai
