// How a player's perks look and sound.
#pragma once

#include "match/match.hpp"
#include "view/frame.hpp"

namespace toroids {

/// Whether a player's `wiretap` keeps the intent overlay on.
bool has_wiretap(const World& world);

/// Call it after the frame's shots have been added.
void add_perk_cues(const Match& match, const TickReport& report, Frame& frame);

}  // namespace toroids
