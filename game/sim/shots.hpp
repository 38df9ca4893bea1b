// Shots in flight: what they meet, and how they home, rebound and burst.
#pragma once

#include "sim/targets.hpp"

namespace toroids {

/// Sweeps each shot along its path for the tick. Call it before the bodies move.
void move_shots(const Stage& stage, Targets& targets);

}  // namespace toroids
