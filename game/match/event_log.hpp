// Writes a match as JSON Lines, for people and scripts: the event log and the result line.
// docs/commands.md gives both formats.
#pragma once

#include <string>

#include "match/match.hpp"

namespace toroids {

/// The line that opens a run in the event log.
std::string start_line(const MatchSetup& setup);

/// Returns a line for each logged event and trace in `report`, which `match` has just produced.
std::string event_lines(const Match& match, const TickReport& report);

/// Returns a line for an edit, followed by the lines for the `report` that it has just produced.
std::string edit_lines(const Match& match, const std::string& description,
                       const TickReport& report);
/// Returns a line which says that the match was rewound to its current tick, and continues from it.
std::string rewind_line(const Match& match);

/// Statistics of the time that a tick takes, in microseconds.
struct TickTimeStatistics {
    double tick_mean = 0;
    double tick_p99 = 0;
    double ai_mean = 0;
};

/// Returns the line that the `sim` command prints for one run.
std::string result_line(const Match& match, const MatchSetup& setup,
                        const TickTimeStatistics& timing);

/// Returns warnings, each with its source location, for content errors that show only at run time.
std::vector<std::string> runtime_warnings(const Match& match, const TickReport& report);

}  // namespace toroids
