// What a level asks of its players, beyond clearing it: a goal to reach, a ward to see there,
// targets to destroy or relays to take.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Whether the level has a goal, and reaching it now would win.
bool is_goal_open(const World& world, const LevelDef& level);

/// Whether destroying it is a step towards the objective: a raid's target or one of its turrets, or
/// a ship with a relay that is being hunted.
bool is_wanted(const World& world, const LevelDef& level, const Ship& ship);

/// The ship that is being escorted, or null.
const Ship* ward_of(const World& world, const LevelDef& level);

/// Counts what this step has done towards the quota. Call it after all that can hurt or collect.
void count_objectives(const StepContext& stage);

/// Nothing, unless one of those objectives has been met or has become impossible.
std::optional<MatchOutcome> outcome_of_objective(const World& world, const GameContent& content);

/// Once a level is won, the enemies that did not have to be destroyed warp out. Call it before the
/// wreckage is cleared.
void rout_the_beaten(const StepContext& stage);

}  // namespace toroids
