// Applies damage and awards the score for it. A destroyed entity stays in its list, flagged, until
// remove_destroyed(). So references stay valid through a step, and a second hit does nothing.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

void damage_ship(const StepContext& context, Ship& ship, const DamageInfo& damage);
void break_rock(const StepContext& context, Rock& rock, const DamageInfo& damage);

/// Removes the rocks and ships destroyed in this step, and spawns the rocks' fragments.
void remove_destroyed(const StepContext& context);

/// Schedules a blast for the next tick. The blast spares its owner's team.
void schedule_blast(const StepContext& context, const ShipIdentity& owner, Point at, float radius,
                    int damage);

}  // namespace toroids
