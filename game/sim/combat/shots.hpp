// Moves shots and resolves their hits, including homing, bouncing and blasts.
#pragma once

#include "sim/combat/shot_target_index.hpp"

namespace toroids {

/// Sweeps each shot along its path for the tick. Must be called before move_bodies().
void move_shots(const StepContext& context, ShotTargetIndex& targets);

}  // namespace toroids
