// The text of a duel's debrief: who won, what decided it, and the two sides' figures.
#pragma once

#include "client/screens/menu/menu.hpp"
#include "match/match.hpp"

namespace toroids {

/// Sets the menu's heading and colour too. The match must be a duel that has been decided.
void add_duel_report(Menu& menu, const Match& match);

}  // namespace toroids
