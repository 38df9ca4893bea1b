// Every menu, as a function of how things stand.
#pragma once

#include "screens/career.hpp"
#include "screens/menu.hpp"
#include "screens/rebinder.hpp"

namespace toroids {

struct PageFacts {
    const Programme& programme;
    const Career& career;
    const Rebinder& rebinder;
    std::size_t tab = 0;  ///< or, of an offer of upgrades, the seat
    bool on_controller = false;
};

// pages/front.cpp
Menu title_page(const PageFacts& facts);
Menu levels_page(const PageFacts& facts);
Menu endless_page(const PageFacts& facts);
Menu seed_page(const PageFacts& facts);
Menu scores_page(const PageFacts& facts);

// pages/gallery.cpp
inline constexpr std::size_t levels_on_a_page = 39;
Menu gallery_page(const PageFacts& facts);
Menu own_levels_page(const PageFacts& facts);

// pages/options.cpp
Menu options_page(const PageFacts& facts);
Menu keys_page(const PageFacts& facts);

// pages/in_play.cpp
Menu pause_page(const PageFacts& facts);
Menu upgrade_page(const PageFacts& facts);

// pages/debrief.cpp
Menu debrief_page(const PageFacts& facts);

/// With no items, for a screen that is no menu.
Menu page_for(Screen screen, const PageFacts& facts);

// pages/parts.cpp: what they have in common.

inline constexpr float board_middle = least_page.x / 2;
inline constexpr float column_pitch = 45;

using Choices = std::vector<std::pair<std::string, MenuAction>>;

/// Words down the middle.
void add_column(Menu& menu, float top, const Choices& choices);

/// Buttons side by side.
void add_row(Menu& menu, float top, const Choices& choices);

void add_tabs(Menu& menu, std::vector<std::string> names, std::size_t open);
MenuItem item_for(const Option& option, const Settings& settings);

/// A reminder of them, along the foot of the board.
void add_controls(Menu& menu, const PageFacts& facts, bool two_people);

/// The label of the item that leaves a level.
std::string way_out(const PageFacts& facts);
/// "Take 3 relays".
std::string describe_objective(const Content& content);

/// "hard, autopilot".
std::string describe_terms(Difficulty difficulty, const Marks& marks);

}  // namespace toroids
