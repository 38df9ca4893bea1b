// Draws menus and notices.
#pragma once

#include "client/screens/menu/menu.hpp"

namespace toroids {

/// The part of `ui` in which a menu is laid out.
Viewport menu_viewport(const Viewport& ui);

/// Draws a panel with two bevelled corners, as buttons and cards have.
void draw_frame(const Painter& painter, const ai::Box& box, Colour colour, bool is_selected);

/// `age` is the seconds since the menu opened. `time` is a clock, in seconds, for the logo.
void draw_menu(const Painter& ui, const Menu& menu, std::size_t selected, float age, float time);

/// Draws a tag on the edge of an item that a second tap will choose.
void draw_second_tap_tag(const Painter& ui, const MenuItem& item);

/// Draws the heading and the items in one line at the top of the UI. If those do not fit, the
/// selected item stands alone.
void draw_menu_strip(const Painter& ui, const Menu& menu, std::size_t selected);

/// Draws `text`, if there is any, over everything and `raised` units above the bottom of the UI.
void draw_notice(const Painter& ui, const std::string& text, float raised);

}  // namespace toroids
