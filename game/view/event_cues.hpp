// Converts simulation events and AI decisions to cues: visual effects, sounds and controller
// rumble.
#pragma once

#include "match/match.hpp"
#include "view/frame.hpp"

namespace toroids {

/// Adds the effects, sounds and rumbles of the report's simulation events.
void add_event_cues(const Match& match, const TickReport& report, Frame& frame);

// Defined in progress_cues.cpp:

/// Adds the cues for points, waves and upgrades, and sets the banner.
void add_progress_cues(const Match& match, const TickReport& report, Frame& frame);

/// Returns text such as "WAVE 2 OF 3", or an empty string before the first wave.
std::string wave_title(const LevelDef& level, int number);

/// Returns the wave's title for the HUD, with the enemies left if only they must be cleared, as in
/// "WAVE 2 OF 3   4 ENEMIES LEFT".
std::string wave_status(const World& world, const GameContent& content);

// Defined in mind_cues.cpp:

/// Adds the cues for state changes, started behaviours and squad orders.
void add_mind_cues(const Match& match, const TickReport& report, Frame& frame);
std::optional<RadioLineView> current_radio_line(const Match& match);
std::optional<CallOutView> active_call_out(const Match& match);

}  // namespace toroids
