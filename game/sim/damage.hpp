// Harm, and the score for it. What is destroyed stays in its list, marked, until
// clear_wreckage(): so references hold through a step, and a second blow does nothing.
#pragma once

#include "sim/stage.hpp"

namespace toroids {

void hurt_ship(const Stage& stage, Ship& ship, const Blow& blow);
void break_rock(const Stage& stage, Rock& rock, const Blow& blow);

/// Removes what this step destroyed, and leaves fragments where rocks were.
void clear_wreckage(const Stage& stage);

/// A blast on the next tick, which spares its owner's team.
void set_off(const Stage& stage, const Owner& owner, Point at, float radius, int damage);

}  // namespace toroids
