// The steps of a march that have files of their own.
#pragma once

#include "toroids/ai/groups/marching.hpp"

namespace toroids::ai {

/// Whether it is making its last small corrections, and is no longer going anywhere. `radius` is
/// that of its largest member, here and below.
bool is_settling(const Formation& formation, const FormationContext& march,
                 const FormationGoal& orders, float radius);

/// Moves the formation's dealings with a gate on, and changes its orders to suit.
void pass_gates(Formation& formation, const FormationContext& march, FormationGoal& orders,
                float radius);

/// From the anchor, which is `turning` a second, to each post's station, and the formation's error.
void set_stations(Formation& formation, const FormationContext& march, const FormationGoal& orders,
                  Angle turning);

}  // namespace toroids::ai
