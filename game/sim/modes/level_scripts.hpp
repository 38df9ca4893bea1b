// Polls the level's triggers, and plays the scripts that they start.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

ScriptingState start_staging(const LevelScripting& encounters);
void run_encounters(const StepContext& stage);

/// Returns the trigger's place, measured from the world's origin.
ai::TriggerPlace place_of(const LevelTrigger& trigger, const World& world);

/// Whether an armed timer or a running script still has a rock or a ship to spawn.
bool has_more_to_stage(const World& world, const LevelDef& level);

}  // namespace toroids
