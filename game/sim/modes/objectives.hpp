// The objectives other than clearing the level: reaching a goal, escorting a ship to it, destroying
// targets and taking relays.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Whether the level has a goal, and reaching it now would win.
bool is_goal_open(const World& world, const LevelDef& level);

/// Whether destroying `ship` advances the objective: it is a raid's target or one of its turrets,
/// or it carries a relay in a relay hunt.
bool is_objective_target(const World& world, const LevelDef& level, const Ship& ship);

/// Returns the escorted ship, or null.
const Ship* escortee_of(const World& world, const LevelDef& level);

/// Counts this step's progress towards the quota. Call it after every system that can deal damage
/// or collect pickups.
void update_quota_progress(const StepContext& context);

/// Returns an outcome if the objective has been met or has become impossible, and otherwise
/// nothing.
std::optional<MatchOutcome> outcome_of_objective(const World& world, const GameContent& content);

/// Once a level is won, warps out the enemies that remain. Call it before destroyed ships are
/// removed.
void warp_out_remaining_enemies(const StepContext& context);

}  // namespace toroids
