// Applies a Command to a ship's engines, shield and hyperspace drive.
#pragma once

#include "sim/step_context.hpp"
#include "sim/world/command.hpp"

namespace toroids {

void update_flight(const StepContext& context, Ship& ship, const Command& command);

}  // namespace toroids
