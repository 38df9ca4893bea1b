// The panel that shows one hull: its art, its text and its key figures.
#pragma once

#include "client/screens/menu/menu_layout.hpp"

namespace toroids {

/// A hull that the career has not unlocked is a silhouette, with what unlocks it.
void add_hull_panel(Menu& menu, const ExpeditionDef& def, const Career& career, HullId hull,
                    const ai::Box& box);

}  // namespace toroids
