// Pathfinding and path following for every action that goes somewhere. Ships route round walls,
// take account of currents, and queue at gates (chokepoints).
#pragma once

#include "brains/actions/action_context.hpp"
#include "brains/intent.hpp"

namespace toroids {

/// The room that the ship needs on a route, and the room that it would like.
ai::Clearance clearance_for(const AgentContext& agent);

/// Steers for `next`, a point on `route`, and slows down for the route's corners and its end.
Vec2 follow_route(const AgentContext& agent, const ai::Route& route, Point next, ai::Limits limits);

/// Uses `direct_steering` while the straight line to `goal` is open, and otherwise follows a route.
/// A car-like ship goes through the steering pipeline in both cases.
void travel(const ActionContext& agent, Point goal, Vec2 direct_steering, const ai::Limits& limits,
            Intent& intent);

/// The actuator: converts an intent into controls for this ship's motor.
ai::Controls controls_for(const AgentContext& agent, const Intent& intent);

}  // namespace toroids
