// Runs a brain's decision maker, which is a GOAP planner, a behaviour tree or a utility selector.
// It runs only while the ship is in a state that has `deliberates`. The state machine stays in
// control: a reflex state such as Evade interrupts a plan, which resumes afterwards.
#pragma once

#include "brains/actions/action_def.hpp"

namespace toroids {

void start_decision_maker(const ThinkContext& agent);
void stop_decision_maker(const ThinkContext& agent);

/// Reviews the GOAP plan, or scores the utility options, and then updates the ShownIntent. Call it
/// after update_facts().
void update_decision_maker(const ThinkContext& agent, ai::Planner& planner,
                           std::vector<MindEvent>& events);

/// Runs the chosen action for one update. Returns false if there is none, or if the tree or the
/// option fails, so that the state's own action runs as the fallback. A behaviour tree decides
/// while it runs, so this can also append events.
bool execute_decision(const ThinkContext& agent, Intent& intent, std::vector<MindEvent>& events);

using RunningBehaviours = SmallVector<std::size_t, 16>;

/// The indices of the current GOAP action, the chosen utility option, or the running tree nodes
/// with each parent before its children.
RunningBehaviours running_behaviours(const Mind& mind);

using ActiveBehaviours = SmallVector<const BehaviourDef*, 16>;

/// The behaviours of the active states and of the decision maker's running actions, from outermost
/// to innermost.
ActiveBehaviours active_behaviours(const BrainDef& brain, const Mind& mind);

// Defined in goap_runner.cpp.
void review_plan(const ThinkContext& agent, GoapState& goap_state, ai::Planner& planner,
                 std::vector<MindEvent>& events);
bool execute_plan(const ThinkContext& agent, GoapState& goap_state, Intent& intent);

}  // namespace toroids
