// Breaching: a ship that has no route to its goal shoots its way through breakable walls.
#pragma once

#include "brains/actions/action_context.hpp"
#include "brains/intent.hpp"

namespace toroids {

/// Follows the route that there would be with no breakable walls, and stops short of each wall on
/// it. Returns false, and leaves `intent` alone, if there is no such route, or the ship has no gun
/// or steers like a car.
bool breach(const ActionContext& agent, Point goal, const ai::Limits& limits, Intent& intent);

/// Fires at the wall that breach() has stopped for, unless the ship has a better target. Call it
/// after all the ship's actions have run.
void fire_at_wall_to_breach(const AgentContext& agent, Intent& intent);

}  // namespace toroids
