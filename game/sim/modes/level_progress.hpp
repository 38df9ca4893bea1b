// The course of a level: its waves, its patience and its end.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

void run_waves(const StepContext& stage);
void judge(const StepContext& stage);

bool has_more_waves(const World& world, const LevelDef& level);

/// The rocks and enemy combatants in the world. With no player, every side is the enemy.
int count_threats(const World& world, const GameContent& content);

/// The definition of wave `number`, counting from 1. A level that repeats goes round again.
const WaveDef& wave_numbered(const LevelDef& level, int number);

}  // namespace toroids
