// Every menu, as a function of how things stand.
#pragma once

#include "client/screens/key_rebinder.hpp"
#include "client/screens/menu.hpp"
#include "client/screens/run_tracker.hpp"

namespace toroids {

struct MenuContext {
    const GameConfig& programme;
    const RunTracker& career;
    const KeyRebinder& rebinder;
    std::size_t tab = 0;  ///< or, of an offer of upgrades, the seat
    bool on_controller = false;
};

// client/screens/pages/front.cpp
Menu title_page(const MenuContext& facts);
Menu levels_page(const MenuContext& facts);
Menu endless_page(const MenuContext& facts);
Menu seed_page(const MenuContext& facts);
Menu scores_page(const MenuContext& facts);

// client/screens/pages/gallery.cpp
inline constexpr std::size_t levels_on_a_page = 39;
Menu gallery_page(const MenuContext& facts);
Menu own_levels_page(const MenuContext& facts);

// client/screens/pages/options.cpp
Menu options_page(const MenuContext& facts);
Menu keys_page(const MenuContext& facts);

// client/screens/pages/in_play.cpp
Menu pause_page(const MenuContext& facts);
Menu upgrade_page(const MenuContext& facts);

// client/screens/pages/debrief.cpp
Menu debrief_page(const MenuContext& facts);

/// With no items, for a screen that is no menu.
Menu page_for(Screen screen, const MenuContext& facts);

// client/screens/pages/parts.cpp: what they have in common.

inline constexpr float board_middle = least_page.x / 2;
inline constexpr float column_pitch = 45;

using MenuChoices = std::vector<std::pair<std::string, MenuAction>>;

/// Words down the middle.
void add_column(Menu& menu, float top, const MenuChoices& choices);

/// Buttons side by side.
void add_row(Menu& menu, float top, const MenuChoices& choices);

void add_tabs(Menu& menu, std::vector<std::string> names, std::size_t open);
MenuItem item_for(const SettingDef& option, const Settings& settings);

/// A reminder of them, along the foot of the board.
void add_controls(Menu& menu, const MenuContext& facts, bool two_people);

/// The label of the item that leaves a level.
std::string way_out(const MenuContext& facts);

/// "hard, autopilot".
std::string describe_terms(Difficulty difficulty, const AssistFlags& marks);

}  // namespace toroids
