// Shots in flight: what they meet, and how they home, rebound and burst.
#pragma once

#include "sim/combat/shot_target_index.hpp"

namespace toroids {

/// Sweeps each shot along its path for the tick. Call it before the bodies move.
void move_shots(const StepContext& stage, ShotTargetIndex& targets);

}  // namespace toroids
