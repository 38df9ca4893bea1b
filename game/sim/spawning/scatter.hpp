// A level's stock: what it scatters over the arena by seed, and may keep at strength.
#pragma once

#include "sim/step_context.hpp"
#include "sim/world/ship_index.hpp"

namespace toroids {

void scatter_stock(const StepContext& stage);

/// Replaces what has been lost: rocks by their number, whatever their size, and a squad's ships
/// with a whole new squad. In a level with a player they come behind marks, and otherwise at once.
void renew_stock(const StepContext& stage, const ShipIndex& census);

}  // namespace toroids
