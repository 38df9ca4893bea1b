// Keeps a ship inside a duel's safe zone, as wall avoidance keeps it off a wall.
#pragma once

#include "brains/agent_context.hpp"
#include "brains/intent.hpp"

namespace toroids::actions {

/// Steers for the zone's centre if the ship is outside the zone, or soon will be. Does nothing in
/// a level that has no zone.
void keep_in_safe_zone(const AgentContext& agent, Intent& intent);

}  // namespace toroids::actions
