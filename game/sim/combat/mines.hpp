// Proximity mines. A mine is harmless until it has armed. After that a nearby enemy starts its
// fuse, and a shot detonates it at once. The blast spares nobody, unless a player laid the mine.
#pragma once

#include "sim/combat/shot_catcher.hpp"
#include "sim/combat/shot_target_index.hpp"

namespace toroids {

void lay_mine(const StepContext& context, const Ship& ship, Point at);

/// Must be called before move_shots().
void update_mines(const StepContext& context, ShotTargetIndex& targets, ShotInterceptor& catcher);

}  // namespace toroids
