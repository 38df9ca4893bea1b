// The text of the debrief: the score, what the enemy tried, what worked, and what is to come.
#pragma once

#include "client/screens/menu/menu_layout.hpp"

namespace toroids {

/// `next` is the level that the debrief's first button leads to. The match must have ended.
void add_debrief_report(Menu& menu, const ClientContext& context, const GameContent& next);

}  // namespace toroids
