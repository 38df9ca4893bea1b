// Containment: steering that keeps an agent inside the edges of a bounded space. The agent
// approaches an edge no faster than it could arrive there, and is free to move along it. In a space
// with no edges, nothing here has any effect. For walls, see avoid_walls() in avoidance.hpp.
#pragma once

#include "toroids/ai/space/space.hpp"
#include "toroids/ai/steering/behaviours.hpp"

namespace toroids::ai {

/// Returns an acceleration that turns `self` back before it reaches an edge, or brings it in from
/// outside. It is zero while the agent has room to stop. Blend it in at a higher priority than the
/// agent's goal.
Vec2 stay_inside(const Space& space, const Mover& self, const Limits& limits);

/// Returns the desired velocity `wanted`, turned to run along any edge that it would hit. It keeps
/// its speed, except in a corner.
Vec2 slide_along_edges(const Space& space, const Mover& self, Vec2 wanted, const Limits& limits);

}  // namespace toroids::ai
