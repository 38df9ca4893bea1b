// Spawns the entities that a level scatters at random over the arena (RandomScatterDef), and
// optionally keeps their numbers up.
#pragma once

#include "sim/step_context.hpp"
#include "sim/world/ship_index.hpp"

namespace toroids {

void scatter_initial_spawns(const StepContext& context);

/// Replaces losses. Rocks are counted regardless of size, and lost squad members are replaced by a
/// whole new squad. In a level with a player, replacements go through the spawn queue and show
/// warning marks. Otherwise they spawn at once.
void replenish_scattered(const StepContext& context, const ShipSpatialIndex& index);

}  // namespace toroids
