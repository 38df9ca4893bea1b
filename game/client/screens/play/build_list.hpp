// The list that describes each upgrade that the players hold. The pause menu and the Expedition's
// menus show it beside a column of choices.
#pragma once

#include "client/render/hud/hud.hpp"
#include "client/screens/menu/menu_layout.hpp"

namespace toroids {

/// Each seat's upgrades.
using SeatBuilds = std::vector<std::vector<UpgradeId>>;

/// Returns text such as "Plating x2".
std::string title_with_count(const UpgradeStack& stack, const UpgradeDefs& all);

/// Adds a column of choices from `top`, with the list of the builds to its right, or the column
/// alone if no upgrade is held. A short list has every text. A long one is a grid of titles, with
/// the text of the one that is selected. `page` is the open tab, and must outlive the menu.
void add_column_and_builds(Menu& menu, float top, const MenuChoices& choices,
                           const SeatBuilds& builds, const UpgradeDefs& all, std::size_t& page);

}  // namespace toroids
