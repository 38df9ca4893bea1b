// Building blocks that several menus use.
#pragma once

#include "client/screens/client_context.hpp"
#include "client/screens/menu/menu.hpp"

namespace toroids {

inline constexpr float menu_centre_x = min_ui_size.x / 2;
/// The distance between the items of a column.
inline constexpr float column_pitch = 45;
/// The same distance while the player is on touch.
inline constexpr float touch_column_pitch = 56;
/// The top of the row of buttons at the bottom of most menus.
inline constexpr float bottom_row_top = 662;

/// A callback that opens a `ScreenType`, constructed from `context` and `parameters`.
template <class ScreenType, class... Parameters>
MenuCallback open_callback(ClientContext& context, Parameters... parameters) {
    return [&context, ... kept = std::move(parameters)] {
        context.screens.open<ScreenType>(context, kept...);
    };
}

/// Adds a centred column of text items.
void add_column(Menu& menu, float top, const MenuChoices& choices);

/// Arranges all of the menu's items as one column from `top`, closer together if they would
/// otherwise pass `bottom`.
void fit_column(Menu& menu, float top, float bottom, float max_pitch = column_pitch);

/// While the player is on touch, this moves the menu's text items apart, as far as `bottom`.
void spread_column_for_touch(Menu& menu, const ClientContext& context, float bottom);

/// Adds a centred row of buttons, which are narrower if there are more than four.
void add_row(Menu& menu, float top, const MenuChoices& choices);

/// Wraps `page` round to one of the pages of `count` things, and adds a choice that turns it if
/// there are several. `page` must outlive the menu.
void add_page_choice(MenuChoices& choices, std::size_t count, std::size_t per_page,
                     std::size_t& page);

/// Adds a frame that cannot be selected.
void add_panel(Menu& menu, const ai::Box& box, Colour colour);

/// Returns `box`, smaller by `margin` on every side.
inline ai::Box inset(const ai::Box& box, Vec2 margin) {
    return {box.low + margin, box.high - margin};
}

/// The box of item `index` in a grid that is filled row by row. `first` is the box of item 0.
ai::Box grid_cell(const ai::Box& first, Vec2 gap, std::size_t columns, std::size_t index);

/// Adds a row of tabs that shows and changes `open_tab`, which must outlive the menu.
void add_tabs(Menu& menu, std::vector<std::string> names, std::size_t& open_tab);

/// An item that shows and changes one setting. The caller sets its box.
MenuItem setting_item(ClientContext& context, const SettingDef& setting);

/// Adds a reminder of the controls along the bottom of the menu.
void add_controls(Menu& menu, const ClientContext& context, bool two_players);

/// Returns text such as "12:05".
std::string minutes_and_seconds(Ticks time);

/// Returns text such as "mods: bat, owl". The marks must have a mod.
std::string describe_mods(const RunMarks& marks);

/// Returns text such as "hard, autopilot, mod: owl".
std::string describe_conditions(Difficulty difficulty, const RunMarks& marks);

}  // namespace toroids
