// Totals each entry's games, and ranks the entries. docs/tournaments.md gives the rules.
#pragma once

#include <string>
#include <vector>

#include "tournament/game_record.hpp"
#include "tournament/statistics.hpp"
#include "tournament/tournament_def.hpp"

namespace toroids::tournament {

struct Standing {
    std::size_t entry = 0;
    std::size_t rank = 1;  ///< Entries that tie share the best of their ranks.
    std::size_t games = 0;
    std::size_t wins = 0;
    std::size_t timeouts = 0;
    std::size_t failures = 0;
    std::string first_error;

    // These have a value for each game. The time of a game that was not won is infinite.
    std::vector<double> seconds_to_win;
    std::vector<double> scores;
    std::vector<double> sectors;

    std::vector<std::size_t> wins_against;  ///< Indexed by the rival's entry.
    std::vector<Estimate> estimates;        ///< One for each of measures_of() the level's kind.

    /// A failed game is a loss.
    std::size_t losses() const { return games - wins - timeouts; }
};

/// A figure that entries are ranked by.
struct RankingMeasure {
    enum class Unit : std::uint8_t { Rate, Seconds, Sectors, Points };

    const char* key;    ///< Its name in JSON.
    const char* title;  ///< Its name on the page.
    Unit unit;          ///< Fewer seconds are better, and more of anything else.
    Estimate (*estimate)(const Standing&);
};

/// Returns the measures in their order of precedence.
std::vector<RankingMeasure> measures_of(LevelKind kind);

/// Returns the best first. Entries that tie keep their order. `records` must have every game.
std::vector<Standing> rank_entries(const TournamentDef& def, const GameRecords& records);

/// Returns a line of JSON for each standing.
std::string standing_lines(const TournamentDef& def, const std::vector<Standing>& standings);

}  // namespace toroids::tournament
