// The course of a level: its waves, its patience and its end.
#pragma once

#include "sim/stage.hpp"

namespace toroids {

void run_waves(const Stage& stage);
void judge(const Stage& stage);

bool has_more_waves(const World& world, const Level& level);

/// The rocks and enemy combatants in the world. With no player, every side is the enemy.
int count_threats(const World& world, const Content& content);

/// The definition of wave `number`, counting from 1. A level that repeats goes round again.
const Wave& wave_numbered(const Level& level, int number);

}  // namespace toroids
