// The agent processor: it picks a goal, keeps the plan for it honest, and knows when to plan again.
//
// Each tick the caller runs the current step, and tells report() how it is going. When the agent
// thinks, review() moves on to the next step and checks the rest against the facts. That is cheap,
// and it says whether to call decide(), which is not: the caller must price every action first.
//
// An agent does not dither, because a plan yields only to a more pressing goal that has a plan of
// its own. It does not freeze, because a step that gets nowhere is dropped and shunned for a while.
#pragma once

#include <array>
#include <optional>

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/planning/agenda.hpp"

namespace toroids::ai {

using PlanSteps = BoundedVector<ActionKey, max_plan_length>;

/// Why an agent is planning.
enum class ReplanReason : std::uint8_t {
    Idle,       ///< it has no plan
    Finished,   ///< its last step is done
    Failed,     ///< a step has said so
    Stalled,    ///< a step got nowhere
    Broken,     ///< the facts have changed, and a later step could not be done
    Abandoned,  ///< the caller has said so: a target is gone, say
    Outranked,  ///< a more pressing goal has come up
    Overruled,  ///< never from review(): the caller has changed its mind for it
};

/// What became of one goal, in one decision.
struct GoalVerdict {
    enum class Kind : std::uint8_t {
        Chosen,
        Unwanted,  ///< its `when` is false
        Met,
        Resting,
        NoPlan,
        OverBudget,
        TooLong,
        Outranked,  ///< by the one that was chosen, or is being followed
        Overruled,  ///< another was imposed
    };

    Kind kind = Kind::Outranked;
    Literals lacking;  ///< for NoPlan
};

/// A trace record: all that is needed to say why each other goal and plan was passed over.
struct PlanDecision {
    Ticks at;
    ReplanReason prompt = ReplanReason::Idle;
    std::optional<GoalKey> goal;  ///< none if no goal had a plan
    PlanSteps steps;
    Cost cost = 0;
    std::uint32_t expanded = 0;
    BoundedVector<GoalVerdict, max_goals> verdicts;  ///< by goal
    Blackboard facts;
};

/// How the current step is going, on one tick.
struct ActionProgress {
    Status status = Status::Running;
    /// Anything that falls as the step nears its end, in about the seconds still needed.
    float to_go = 0;
    bool waiting = false;    ///< on purpose, so it is not expected to fall
    bool committed = false;  ///< in the middle of a blow: another goal must wait
};

/// One agent's progress: a plain value.
struct PlanRun {
    struct BannedAction {
        ActionKey action{};
        Ticks until;
    };

    std::optional<GoalKey> goal;
    PlanSteps steps;
    std::uint8_t step = 0;
    Ticks began;  ///< the current step
    ActionProgress headway;
    std::optional<float> least_to_go;
    Ticks progressed;
    FactSet believed;  ///< of the imagined facts
    std::optional<Ticks> decided;
    std::array<Ticks, max_goals> rested_by{};
    std::array<BannedAction, 4> shunned{};
    /// The only goal to consider, wanted or not, until it is met or has no plan.
    std::optional<GoalKey> imposed;

    /// None while it has no plan: that is the time for a fallback.
    std::optional<ActionKey> current() const {
        return goal ? std::optional(steps[step]) : std::nullopt;
    }
    /// The first Success or Failure stands until the next review.
    void report(const ActionProgress& latest, Ticks now);
};

/// `abandon` drops the plan, for a reason that the facts do not show.
std::optional<ReplanReason> review(const GoapDomain& agenda, PlanRun& run, const Blackboard& facts,
                                   Ticks now, bool abandon = false);

/// Plans for the most pressing goal that has a plan. `costs` has one for each action, and comes
/// back with the shunned ones ruled out. Nothing is returned if nothing has changed.
std::optional<PlanDecision> decide(const GoapDomain& agenda, PlanRun& run, ReplanReason prompt,
                                   const Blackboard& facts, std::span<Cost> costs, Planner& planner,
                                   Ticks now);

/// Another way to a decision's goal.
struct AlternativePlan {
    ActionKey action{};
    Cost cost = ruled_out;  ///< of the best plan that relies on it
    Literals lacking;       ///< if there is no such plan, although the action itself is possible
};

/// For each other action that could have stood in for the step that meets the first of the goal's
/// facts. It plans once for each, so it is for overlays and logs. `costs` are as decide() left
/// them.
std::vector<AlternativePlan> alternatives(const GoapDomain& agenda, const PlanDecision& decision,
                                          std::span<const Cost> costs);

}  // namespace toroids::ai
