// Applies damage and awards the score for it. A destroyed entity stays in its list, flagged, until
// remove_destroyed(). So references stay valid through a step, and a second hit does nothing.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

void hurt_ship(const StepContext& stage, Ship& ship, const DamageInfo& blow);
void break_rock(const StepContext& stage, Rock& rock, const DamageInfo& blow);

/// Removes the rocks and ships destroyed in this step, and spawns the rocks' fragments.
void clear_wreckage(const StepContext& stage);

/// Schedules a blast for the next tick. The blast spares its owner's team.
void set_off(const StepContext& stage, const ShipIdentity& owner, Point at, float radius,
             int damage);

}  // namespace toroids
