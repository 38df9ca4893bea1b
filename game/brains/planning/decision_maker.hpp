// Runs a brain's decision maker, which is a GOAP planner, a behaviour tree or a utility selector.
// It runs only while the ship is in a state that has `deliberates`. The state machine stays in
// control: a reflex state such as Evade interrupts a plan, which resumes afterwards.
#pragma once

#include "brains/actions/action_def.hpp"

namespace toroids {

void start_deliberating(const ThinkContext& situation);
void stop_deliberating(const ThinkContext& situation);

/// Reviews the GOAP plan, or scores the utility options. Call it after update_facts().
void deliberate(const ThinkContext& situation, ai::Planner& planner, std::vector<MindEvent>& news);

/// Runs the chosen action for one update. Returns false if there is none, or if the tree or the
/// option fails, so that the state's own action runs as the fallback. A behaviour tree decides
/// while it runs, so this can also append events.
bool carry_out(const ThinkContext& situation, Intent& intent, std::vector<MindEvent>& news);

using ActiveBehaviours = SmallVector<const BehaviourDef*, 16>;

/// The behaviours of the active states and of the decision maker's running actions, from outermost
/// to innermost.
ActiveBehaviours active_conducts(const BrainDef& brain, const Mind& mind);

// Defined in goap_runner.cpp.
void review_plan(const ThinkContext& situation, GoapState& planning, ai::Planner& planner,
                 std::vector<MindEvent>& news);
bool follow_plan(const ThinkContext& situation, GoapState& planning, Intent& intent);

}  // namespace toroids
