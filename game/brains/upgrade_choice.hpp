// How an autopilot chooses among upgrades: by utility. Each has an appeal of its own, which counts
// for more if it builds on what is fitted, or if it protects a pilot that is losing ships.
#pragma once

#include "sim/world/world.hpp"

namespace toroids {

float utility_of(UpgradeId upgrade, const PlayerState& player, const UpgradeDefs& all);

/// A place in the player's offer; nothing if there is none.
std::optional<std::uint8_t> choose_upgrade(const PlayerState& player, const UpgradeDefs& all);

}  // namespace toroids
