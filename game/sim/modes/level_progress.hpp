// A level's progress: starting waves, detecting a stalemate and deciding the outcome.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

void run_waves(const StepContext& context);
/// Updates the stalemate flag, and ends the level if it is won, lost or out of time.
void check_level_end(const StepContext& context);

bool has_more_waves(const World& world, const LevelDef& level);

/// Counts the enemy combatants in the world. With no player, every team is an enemy.
int count_enemies(const World& world, const GameContent& content);
/// Counts the enemy combatants, and the rocks too if the level's objective has them cleared.
int count_threats(const World& world, const GameContent& content);

/// Returns the definition of wave `number`, counting from 1 and following the level's repeats.
const WaveDef& wave_def(const LevelDef& level, int number);

}  // namespace toroids
