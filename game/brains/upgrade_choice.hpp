// Utility-based choice of an autopilot's upgrades: each upgrade on offer is scored, and the highest
// score wins. The score is the upgrade's `appeal`, increased for each fitted upgrade of the same
// family and, for a hull upgrade, for each of the player's deaths.
#pragma once

#include "sim/world/world.hpp"

namespace toroids {

float upgrade_utility(UpgradeId upgrade, const PlayerState& player, const UpgradeDefs& defs);

/// Returns an index into the player's offer, or nothing if no upgrades are on offer.
std::optional<std::uint8_t> choose_upgrade(const PlayerState& player, const UpgradeDefs& defs);

}  // namespace toroids
