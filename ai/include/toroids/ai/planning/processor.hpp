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
// dropped, and its action is banned for a while.
#pragma once

#include <array>
#include <optional>

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/planning/agenda.hpp"

namespace toroids::ai {

using Steps = BoundedVector<ActionKey, max_plan_length>;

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
        TooLong,
        Outranked,  ///< The chosen or current goal has higher priority.
        Overruled,  ///< Another goal was forced.
    };

    /// A goal's cooldown: Goal::rest after it was met, or GoapDomain::retry after a failed search.
    struct GoalCooldown {
        Kind cause = Kind::Met;  ///< Met, NoPlan, OverBudget or TooLong.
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
    BoundedVector<Verdict, max_goals> verdicts;  ///< Indexed by goal.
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

/// One agent's plan execution state: a plain value.
struct PlanRun {
    struct BannedAction {
        ActionKey action{};
        Ticks until;
        bool has_stalled = false;  ///< The action stalled, and did not report a failure.
    };

    std::optional<GoalKey> goal;
    Steps steps;
    std::uint8_t step = 0;
    Ticks began;  ///< When the current step began.
    ActionProgress progress;
    std::optional<float> min_to_go;
    Ticks progressed;         ///< When the current step last made progress.
    FactSet plan_only_facts;  ///< Those of GoapDomain::imagined that this plan has made true.
    std::optional<Ticks> decided;
    std::array<Ticks, max_goals> cooldown_until{};
    std::array<Verdict::Kind, max_goals> cooldown_causes{};
    PlanFault fault;  ///< From review(), until decide() has put it in a trace.
    std::array<BannedAction, 4> banned{};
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

/// Advances and validates the plan. Returns the reason to call decide(), if there is one. `abandon`
/// drops the plan, for a reason that the facts do not show.
std::optional<ReplanReason> review(const GoapDomain& domain, PlanRun& run, const Blackboard& facts,
                                   Ticks now, bool abandon = false);

/// Plans for the highest-priority goal that has a plan. `costs` has an entry for each action, and
/// on return those of banned actions are `ruled_out`. Returns nothing if nothing has changed.
std::optional<ReplanTrace> decide(const GoapDomain& domain, PlanRun& run,
                                  ReplanReason replan_reason, const Blackboard& facts,
                                  std::span<Cost> costs, Planner& planner, Ticks now);

/// Another plan for a decision's goal.
struct Alternative {
    ActionKey action{};
    Cost cost = ruled_out;  ///< The cost of the best plan that relies on `action`.
    /// The missing facts, if `action` is available but there is no such plan.
    Literals lacking;
    PlanStatus status = PlanStatus::NoPlan;
};

/// Returns an entry for each other action that could have replaced the step that achieves the
/// goal's first unmet fact. Runs one search for each, so it is meant for overlays and logs. Pass
/// `costs` as decide() left them.
std::vector<Alternative> alternatives(const GoapDomain& domain, const ReplanTrace& decision,
                                      std::span<const Cost> costs);

/// Searches for the cheapest plan for the decision's goal that includes `action` anywhere. The
/// decision must have a goal. Returns nothing if the domain uses every fact, since the search needs
/// a spare one.
std::optional<Alternative> cheapest_plan_with(const GoapDomain& domain, const ReplanTrace& decision,
                                              std::span<const Cost> costs, ActionKey action);

}  // namespace toroids::ai
