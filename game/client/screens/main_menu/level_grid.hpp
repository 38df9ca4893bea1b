// The layout of a long list of levels, as pages of buttons in three columns.
#pragma once

#include "client/screens/menu/menu_layout.hpp"

namespace toroids {

inline constexpr std::size_t levels_per_grid_page = 39;

/// Returns an item that plays the level. If the level cannot be played, the item says why, and
/// choosing it opens the Mods screen or reads the files again. The caller sets its style and box.
MenuItem level_item(ClientContext& context, const ListedLevel& entry);

/// Adds the buttons of one page of a list of `count` levels. `make_item(i)` gives the label, the
/// callback and the help of level `i`. Returns true if another page follows.
bool add_level_grid(Menu& menu, std::size_t page, std::size_t count,
                    const std::function<MenuItem(std::size_t)>& make_item);

}  // namespace toroids
