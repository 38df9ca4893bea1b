// How a Menu looks.
#pragma once

#include "client/screens/menu.hpp"

namespace toroids {

/// Where on the page a menu's board is.
Viewport board_of(const Viewport& page);

/// `age` is the seconds since it opened, and `time` any clock.
void draw_menu(const Painter& page, const Menu& menu, std::size_t selected, float age, float time);

/// The heading and the selected item alone, tucked under the HUD.
void draw_menu_strip(const Painter& page, const Menu& menu, std::size_t selected);

/// Over everything, `raised` from the foot of the page.
void draw_notice(const Painter& page, const std::string& text, float raised);

}  // namespace toroids
