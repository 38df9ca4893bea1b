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

/// What the `sim` command reports of one run, which may be several matches.
struct SimResult {
    struct ExpeditionFields {
        std::string hull;
        int sectors = 0;
        std::vector<std::string> upgrades;
    };

    struct TeamFigures : TeamStatistics {
        std::string name;
        std::int64_t score = 0;  ///< Only players score.
    };

    std::uint64_t seed = 0;
    MatchOutcome outcome = MatchOutcome::Timeout;
    std::optional<std::string> winner;
    std::optional<PlayerSeat> winning_seat;  ///< Set once a level with a `[rival]` is decided.
    std::optional<DuelDecider> decided_by;   ///< Set once a level that forces a result has one.
    Ticks ticks;
    int waves = 0;
    PlayerState totals;
    /// The teams that took part. In a duel, the first two are those of the two seats.
    std::vector<TeamFigures> teams;
    std::optional<std::uint64_t> hash;
    std::optional<ExpeditionFields> expedition;
    std::vector<std::string> mods;  ///< The ids of the mods in use.

    /// Adds the match's figures, and takes its outcome.
    void add(const Match& match);
};

/// Returns the line that the `sim` command prints for one run.
std::string result_line(const SimResult& result, const TickTimeStatistics& timing);

/// Returns warnings, each with its source location, for content errors that show only at run time.
std::vector<std::string> runtime_warnings(const Match& match, const TickReport& report);

}  // namespace toroids
