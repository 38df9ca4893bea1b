// Call-outs: a player designates whatever its ship points at (an enemy, a pickup, a rock, or
// nothing). A call-out lasts until it times out or its target is gone. A Wingman receives it
// through perception.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Returns the target that the ship points at, within range and line of sight. An enemy is
/// preferred to a rock that is equally near the line of aim.
Target call_out_target(const World& world, const GameContent& content, const Ship& ship);

void call_out(const StepContext& context, const Ship& ship);
void expire_call_outs(const StepContext& context);

/// Returns the player that a Wingman follows: the one with the latest call-out, or else the first.
/// Returns null if the ship is not a Wingman or has no such player on its team.
const Ship* wingman_leader(const World& world, const GameContent& content, const Ship& wingman);

}  // namespace toroids
