// A turret is a ship that rides on another. It has its own mind, gun and health, and no body in the
// physics. While a carrier has any, nothing hurts its hull.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Keeps each on its mounting, or sends it the way that its carrier has gone. Call it after all
/// that moves or hurts ships, and before the wreckage is cleared.
void carry_turrets(const StepContext& stage);

}  // namespace toroids
