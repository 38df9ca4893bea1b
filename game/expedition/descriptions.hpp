// Describes objectives and rewards to the player.
#pragma once

#include "expedition/region_map.hpp"

namespace toroids {

/// Returns a short description, such as "Take 2 relays".
std::string describe_objective(const ExpeditionDef& def, const SectorPlan& sector);

/// Returns a phrase for each effect, such as "+40 credits" or "a choice of gun upgrade".
std::vector<std::string> describe_effects(const RunEffects& effects);

}  // namespace toroids
