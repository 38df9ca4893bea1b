// Polls the level's triggers, and plays the scripts that they start.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

LevelScriptingState create_scripting_state(const LevelTriggersAndScripts& scripting);
void run_level_scripts(const StepContext& context);

/// Returns the trigger's place, measured from the world's origin.
ai::TriggerPlace trigger_place_in_world(const LevelTrigger& trigger, const World& world);

/// Whether an armed timer or a running script still has a rock or a ship to spawn.
bool has_scripted_spawns_left(const World& world, const LevelDef& level);

/// Returns the lines of the tripwires that are armed, which players can see.
std::vector<ai::Segment> armed_tripwires(const World& world, const LevelDef& level);

}  // namespace toroids
