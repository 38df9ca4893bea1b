// Scripted players, each with one marked habit. They all aim as a player with a mouse does, at the
// nearest enemy or at a rock that is about to hit them, and differ in how they move and defend.
#pragma once

#include "support/expedition_metrics.hpp"

namespace toroids::test {

PlayerScript player_with_habit(Habit habit);

}  // namespace toroids::test
