// Runs a brain's decider, while the ship is in a state that hands over to it. The state machine
// stays in charge: a reflex such as Evade interrupts a plan, which then goes on.
#pragma once

#include "brains/actions.hpp"

namespace toroids {

void start_deliberating(const Situation& situation);
void stop_deliberating(const Situation& situation);

/// Once the facts are fresh: reviews the plan, or weighs the options.
void deliberate(const Situation& situation, ai::Planner& planner, std::vector<MindNews>& news);

/// Each tick: does what was decided. Returns false if that is nothing, so that the state's own
/// action is the fallback. A tree decides as it goes, so this has news too.
bool carry_out(const Situation& situation, Intent& intent, std::vector<MindNews>& news);

using Conducts = SmallVector<const Conduct*, 16>;

/// The conduct of each active state, and of what it has decided, outer to inner.
Conducts active_conducts(const Brain& brain, const Mind& mind);

// planning.cpp
void review_plan(const Situation& situation, Planning& planning, ai::Planner& planner,
                 std::vector<MindNews>& news);
bool follow_plan(const Situation& situation, Planning& planning, Intent& intent);

}  // namespace toroids
