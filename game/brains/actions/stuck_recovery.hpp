// Stuck detection and recovery. Steering can balance a ship against rocks or a wall, and a car-like
// ship can run out of room to turn. No state or plan can mend that, so a ship that has been trying
// to move and has not drops its steering for a moment, and makes for open space.
#pragma once

#include "brains/actions/action_context.hpp"
#include "brains/intent.hpp"

namespace toroids {

/// Call this on each update, after the actions. It overrides the steering while the ship is stuck.
void recover_if_stuck(const ActionContext& agent, Intent& intent);

}  // namespace toroids
