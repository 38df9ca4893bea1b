// The panel in which the enemy commander says what it has learnt, and what it will do about it.
#pragma once

#include "client/screens/menu/menu_layout.hpp"

namespace toroids {

void add_briefing_panel(Menu& menu, const ExpeditionDef& def, const Run& run, const ai::Box& box);

/// Adds what the commander says when the run is over. `has_won` is the player's result.
void add_last_word_panel(Menu& menu, const ExpeditionDef& def, bool has_won, const ai::Box& box);

}  // namespace toroids
