// Harm, and the score for it. What is destroyed stays in its list, marked, until
// clear_wreckage(): so references hold through a step, and a second blow does nothing.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

void hurt_ship(const StepContext& stage, Ship& ship, const DamageInfo& blow);
void break_rock(const StepContext& stage, Rock& rock, const DamageInfo& blow);

/// Removes what this step destroyed, and leaves fragments where rocks were.
void clear_wreckage(const StepContext& stage);

/// A blast on the next tick, which spares its owner's team.
void set_off(const StepContext& stage, const ShipIdentity& owner, Point at, float radius,
             int damage);

}  // namespace toroids
