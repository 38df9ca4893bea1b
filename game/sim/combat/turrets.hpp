// A turret is a ship mounted on another. It has its own mind, gun and health, but no collider in
// the physics. A carrier's hull takes no damage while it has any turrets.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Moves each turret with its carrier, and removes the turrets of a carrier that is gone. Must be
/// called after every system that moves or damages ships, and before remove_destroyed().
void update_turrets(const StepContext& context);

}  // namespace toroids
