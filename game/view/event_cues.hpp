// What each event and each decision looks and sounds like.
#pragma once

#include "match/match.hpp"
#include "view/frame.hpp"

namespace toroids {

/// Fills in the frame's effects, sounds and rumbles.
void add_cues(const Match& match, const TickReport& report, Frame& frame);

// progress_cues.cpp

/// Those of points, waves and upgrades, and the banner.
void add_progress_cues(const Match& match, const TickReport& report, Frame& frame);

/// "WAVE 2 OF 3", or nothing before the first.
std::string wave_title(const LevelDef& level, int number);

// mind_cues.cpp

/// Those of states, steps and orders.
void add_mind_cues(const Match& match, const TickReport& report, Frame& frame);
std::optional<RadioLineView> line_on_air(const Match& match);
std::optional<CallOutView> call_in_force(const Match& match);

}  // namespace toroids
