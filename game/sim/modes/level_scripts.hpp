// Polls the level's triggers, and plays the scripts that they start.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

ScriptingState start_staging(const LevelScripting& encounters);
void run_encounters(const StepContext& stage);

/// The trigger, with its place measured from the world's origin.
ai::TriggerPlace place_of(const LevelTrigger& trigger, const World& world);

/// Whether a timer, or a script that is playing, has something still to bring in.
bool has_more_to_stage(const World& world, const LevelDef& level);

}  // namespace toroids
