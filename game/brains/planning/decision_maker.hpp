// Runs a brain's decider, while the ship is in a state that hands over to it. The state machine
// stays in charge: a reflex such as Evade interrupts a plan, which then goes on.
#pragma once

#include "brains/actions/action_def.hpp"

namespace toroids {

void start_deliberating(const ThinkContext& situation);
void stop_deliberating(const ThinkContext& situation);

/// Once the facts are fresh: reviews the plan, or weighs the options.
void deliberate(const ThinkContext& situation, ai::Planner& planner, std::vector<MindEvent>& news);

/// Each tick: does what was decided. Returns false if that is nothing, so that the state's own
/// action is the fallback. A tree decides as it goes, so this has news too.
bool carry_out(const ThinkContext& situation, Intent& intent, std::vector<MindEvent>& news);

using ActiveBehaviours = SmallVector<const BehaviourDef*, 16>;

/// The conduct of each active state, and of what it has decided, outer to inner.
ActiveBehaviours active_conducts(const BrainDef& brain, const Mind& mind);

// goap_runner.cpp
void review_plan(const ThinkContext& situation, GoapState& planning, ai::Planner& planner,
                 std::vector<MindEvent>& news);
bool follow_plan(const ThinkContext& situation, GoapState& planning, Intent& intent);

}  // namespace toroids
