// The row of a player's upgrades that is shown under a choice of upgrades.
#pragma once

#include "client/screens/menu/menu_layout.hpp"

namespace toroids {

/// Adds the icon of each kind of upgrade in `held`, and its name if there is room.
void add_fitted_upgrades(Menu& menu, std::span<const UpgradeId> held, const UpgradeDefs& all,
                         float top);

}  // namespace toroids
