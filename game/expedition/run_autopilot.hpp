// Makes an autopilot's choices between fights, by utility: each open choice is scored, and the best
// is taken. A run's seed gives each upgrade a small bias, so that different runs try different
// builds.
#pragma once

#include "expedition/run_choices.hpp"

namespace toroids {

/// The run must have a choice to make.
RunChoice autopilot_choice(const ExpeditionDef& def, const Run& run);

}  // namespace toroids
