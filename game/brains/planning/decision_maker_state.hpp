// The per-ship state of a decision maker (content/brains/decision_maker_def.hpp), as a plain value,
// and the events that a mind reports.
#pragma once

#include "content/brains/decision_maker_def.hpp"
#include "sim/world/command.hpp"
#include "toroids/ai/planning/processor.hpp"

namespace toroids {

/// Why an action was excluded from a GOAP search.
enum class ActionExclusionReason : std::uint8_t {
    None,
    OnCooldown,
    ConditionFalse,
    JustFailed,
    JustStalled,
    // The rest come from the action's procedural precondition: see ActionContext::refuse().
    NoTarget,  ///< The precondition gave no reason.
    NoGadget,
    NoKnownEnemy,
    NoCover,
    CoverOutOfRange,
    NoRockToThrow,
    EnemyNotInCover,
    NoFiringPosition,
    WayRoundBlocked,
    NoDepot,
    NoAllyInNeed,
    NoPickup,
};

/// Why a plan step failed.
enum class StepFailureCause : std::uint8_t {
    Action,          ///< The built-in action reported a failure.
    WhileCondition,  ///< The step's `while` became false.
    TimeLimit,       ///< The step ran past its `limit`.
};

/// A planning decision, with all the data needed to explain it later.
struct GoapPlanRecord {
    ai::ReplanTrace decision;
    SmallVector<ActionExclusionReason, 32> exclusions;  ///< Indexed by action.
    SmallVector<Target, 10> targets;                    ///< Indexed by plan step.
    StepFailureCause failure_cause{};                   ///< For ai::ReplanReason::Failed.
    /// For ai::ReplanReason::Abandoned: the step whose target was gone, and that target.
    std::optional<std::pair<ai::ActionKey, Target>> lost_target;
};

struct GoapState {
    ai::PlanRun run;
    GoapPlanRecord record;
    SmallVector<Ticks, 32> ready_at;  ///< Indexed by action: when its cooldown ends.
    // These measure progress in a step that has no destination. Each time the ship gets a ship's
    // length from progress_point, that point moves to the ship and progress_count goes up.
    Point progress_point;
    int progress_count = 0;
    StepFailureCause failure_cause{};  ///< Valid once the current step has failed.
};

struct UtilityState {
    ai::Choice choice;
    Ticks started_at;
};

/// Holds std::monostate unless the ship is in a state that has `deliberates`.
using DecisionMakerState = std::variant<std::monostate, GoapState, ai::TreeRun, UtilityState>;

namespace mind_event {

/// A GOAP step, a behaviour tree node or a utility option has started.
struct BehaviourStarted {
    std::size_t index = 0;
    Target target;
    /// Every option's score. Empty for GOAP and for a tree.
    ai::OptionScores scores;
};

/// The ship has seen an enemy, having seen none for as long as its memory lasts.
struct EnemySighted {
    ShipId enemy{};
};

/// The target of one of the plan's remaining steps is gone.
struct PlanTargetLost {
    Target target;
};

/// Pathfinding has found no route to the ship's destination.
struct NoRouteFound {};

/// A Wingman has perceived its player's call-out.
struct CallOutAnswered {
    Target target;
};

}  // namespace mind_event

using MindEvent =
    std::variant<GoapPlanRecord, mind_event::BehaviourStarted, mind_event::EnemySighted,
                 mind_event::PlanTargetLost, mind_event::NoRouteFound, mind_event::CallOutAnswered>;

}  // namespace toroids
