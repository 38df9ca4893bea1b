// Getting there, for every action that goes somewhere: round walls, with the currents, and in turn
// through gates.
#pragma once

#include "brains/actions/action_context.hpp"
#include "brains/intent.hpp"

namespace toroids {

/// Steers by `direct` while the straight way to `goal` is open, and otherwise along a route. A
/// car-like hull goes through the steering pipeline either way.
void travel(const ActionContext& situation, Point goal, Vec2 direct, const ai::Limits& limits,
            Intent& intent);

/// The controls that carry an intent out, on this ship's hull.
ai::Controls controls_for(const AgentContext& situation, const Intent& intent);

}  // namespace toroids
