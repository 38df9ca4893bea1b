// One ship's progress through its brain's decider (content/brains/decision_maker_def.hpp), as a
// plain value.
#pragma once

#include "content/brains/decision_maker_def.hpp"
#include "sim/world/command.hpp"
#include "toroids/ai/planning/processor.hpp"

namespace toroids {

/// What kept an action out of a search.
enum class ExclusionReason : std::uint8_t { None, Cooling, Unfit, NoOffer };

/// A decision, with all that is needed to explain it later.
struct PlanRecord {
    ai::PlanDecision decision;
    BoundedVector<ai::Cost, max_repertoire> costs;        ///< by action
    BoundedVector<ExclusionReason, max_repertoire> bars;  ///< likewise
    BoundedVector<Target, ai::max_plan_length> targets;   ///< by step
};

struct GoapState {
    ai::PlanRun run;
    PlanRecord record;
    std::array<Ticks, max_repertoire> ready{};  ///< when each action's cooldown ends
    /// An action that has had a setback costs more, and less so as this draws near.
    std::array<Ticks, max_repertoire> wary_until{};
    // In the current step: where it last was a length from the place before, and how often.
    Point milestone;
    int milestones = 0;
};

struct UtilityState {
    ai::UtilityChoice choice;
    Ticks began;
};

/// Empty unless the ship is in a state that deliberates.
using DecisionMakerState = std::variant<std::monostate, GoapState, ai::TreeRun, UtilityState>;

namespace mind_event {

/// A step, a branch or an option has begun.
struct BehaviourStarted {
    std::size_t index = 0;
    Target target;
    BoundedVector<float, ai::max_options> scores;  ///< of all the options, if it is one
};

/// It sees an enemy, and had not seen one lately.
struct EnemySighted {
    ShipId enemy{};
};

/// Its plan has lost something that it needed.
struct PlanTargetLost {
    Target target;
};

/// There is no route to where it wants to go.
struct NoRouteFound {};

/// A Wingman has taken in its player's call-out.
struct CallOutAnswered {
    Target target;
};

}  // namespace mind_event

using MindEvent =
    std::variant<PlanRecord, mind_event::BehaviourStarted, mind_event::EnemySighted,
                 mind_event::PlanTargetLost, mind_event::NoRouteFound, mind_event::CallOutAnswered>;

}  // namespace toroids
