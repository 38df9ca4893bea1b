// A match as JSON Lines, for people and scripts. docs/commands.md gives both formats.
#pragma once

#include <string>

#include "match/match.hpp"

namespace toroids {

/// The line that opens a run in the event log.
std::string start_line(const MatchSetup& setup);

/// A line for each thing in `report`, which `match` has just produced.
std::string event_lines(const Match& match, const TickReport& report);

/// For an edit that did `what`, and has just produced `report`.
std::string edit_lines(const Match& match, const std::string& what, const TickReport& report);
/// The match has gone back to where it now stands, and goes on from there.
std::string rewind_line(const Match& match);

/// In microseconds.
struct TickTiming {
    double tick_mean = 0;
    double tick_p99 = 0;
    double ai_mean = 0;
};

/// What `sim` prints for one run.
std::string result_line(const Match& match, const MatchSetup& setup, const TickTiming& timing);

/// Faults in content that showed only as it ran, each with its place.
std::vector<std::string> warnings_in(const Match& match, const TickReport& report);

}  // namespace toroids
