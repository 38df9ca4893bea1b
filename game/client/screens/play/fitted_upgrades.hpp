// The row of a player's upgrades that the pause and the upgrade choice both show.
#pragma once

#include "client/screens/menu/menu_layout.hpp"

namespace toroids {

/// Adds the icon and the name of each of the latest kinds of upgrade that `player` has fitted.
void add_fitted_upgrades(Menu& menu, const PlayerState& player, const UpgradeDefs& all, float top);

}  // namespace toroids
