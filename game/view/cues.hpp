// What each event looks and sounds like.
#pragma once

#include "match/match.hpp"
#include "view/frame.hpp"

namespace toroids {

/// Fills in the frame's effects, sounds and banner.
void add_cues(const Match& match, const Report& report, Frame& frame);

/// "WAVE 2 OF 3", or nothing before the first.
std::string wave_title(const Level& level, int number);

}  // namespace toroids
