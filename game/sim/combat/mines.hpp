// Mines. One is harmless until it has armed. Then an enemy that comes near lights its fuse, and a
// shot sets it off at once. The blast spares nobody, unless a player laid it.
#pragma once

#include "sim/combat/shot_catcher.hpp"
#include "sim/combat/shot_target_index.hpp"

namespace toroids {

void lay_mine(const StepContext& stage, const Ship& ship, Point at);

/// Call it before the shots move.
void run_mines(const StepContext& stage, ShotTargetIndex& targets, ShotCatcher& catcher);

}  // namespace toroids
