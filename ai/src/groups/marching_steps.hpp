// The steps of march() that are shared between its source files. In each, `radius` is that of the
// formation's largest member.
#pragma once

#include "toroids/ai/groups/marching.hpp"

namespace toroids::ai {

/// Whether the formation is only making its last small corrections, and is no longer travelling.
bool is_settling(const Formation& formation, const FormationContext& context,
                 const FormationGoal& goal, float radius);

/// Advances the formation's chokepoint phase, and changes its goal while it is giving way.
void pass_gates(Formation& formation, const FormationContext& context, FormationGoal& goal,
                float radius);

/// Sets each slot's station from the anchor, which turns by `turn_rate` per second, and updates the
/// formation's error.
void set_stations(Formation& formation, const FormationContext& context, const FormationGoal& goal,
                  Angle turn_rate);

}  // namespace toroids::ai
