// What upgrades let a ship do that none is built with (Perks, in content/ships/ship_type.hpp).
// Those that only change a shot, a collision or a sense are where those are.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Reads the events of this step, and may add ships. Call it once the wreckage is cleared.
void run_perks(const StepContext& stage);

/// Whether an enemy's jammer is near enough to stop its orders and its relay.
bool is_jammed(const World& world, const GameContent& content, const Ship& ship);

}  // namespace toroids
