// A player calls out whatever its ship points at: an enemy, a pickup, a rock, or nothing. The call
// stands until its time is up or the thing is gone, and a Wingman hears it through its senses.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// The short way round, and not through a wall. An enemy wins over a rock that is as near the line.
Target pointed_at(const World& world, const GameContent& content, const Ship& ship);

void call_out(const StepContext& stage, const Ship& ship);
void lapse_call_outs(const StepContext& stage);

/// The player that a Wingman flies with: the one with the latest call-out, or else the first; or
/// null.
const Ship* lead_of(const World& world, const GameContent& content, const Ship& wingman);

}  // namespace toroids
