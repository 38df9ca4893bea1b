// The parts that the Expedition's menus share: the status bar, a title, and descriptions of a run.
#pragma once

#include "client/screens/menu/menu_layout.hpp"
#include "client/screens/play/build_list.hpp"

namespace toroids {

/// Where add_hull_notes() starts, under a pause menu's column.
inline constexpr float hull_notes_top = 460;

/// What sets a run apart from an ordinary one.
struct RunLabels {
    bool is_daily = false;
    bool is_assisted = false;
    bool is_autopilot_choosing = false;
    std::string mods;  ///< Such as "mod: owl", or empty.
};

RunLabels labels_of(const SavedRun& saved, bool is_autopilot_choosing = false);

/// Adds the bar along the top: the region, the labels, each seat's ships and hull, the credits and
/// the rerolls.
void add_status_bar(Menu& menu, const ExpeditionDef& def, const Run& run, const RunLabels& labels);

/// Adds the title and text of each seat's hull under the column of choices that opens the menu.
void add_hull_notes(Menu& menu, const ExpeditionDef& def, const Run& run);

/// Adds a title under the status bar. In co-op it names the player whose turn it is.
void add_turn_title(Menu& menu, const Run& run, const std::string& title, Colour colour);

Colour region_colour(const ExpeditionDef& def, const Run& run);

SeatBuilds builds_of(const ExpeditionDef& def, const Run& run);

/// Returns text such as "Gun upgrade, +20 credits", or "Nothing".
std::string effects_text(const RunEffects& effects);

/// Returns text such as "Lancer, rank 2, seed 7, normal".
std::string describe_run(const ExpeditionDef& def, const RunRecord& run);

/// Returns the titles of the hulls, such as "Lancer + Rammer".
std::string hull_titles(const ExpeditionDef& def, std::span<const std::string> hulls);

}  // namespace toroids
