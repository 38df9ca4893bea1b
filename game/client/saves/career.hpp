// What a player has done over all Expeditions, as career.toml holds it. Every part only grows, so
// two copies can be merged in any order, and any number of times.
#pragma once

#include <set>

#include "client/saves/player_records.hpp"
#include "client/saves/save_fields.hpp"

namespace toroids {

enum class RunOutcome : std::uint8_t { Abandoned, Lost, Won };
inline const std::array<std::string, 3> run_outcome_names{"abandoned", "lost", "won"};

/// One run of the history.
struct RunRecord {
    std::uint64_t id = 0;
    int number = 0;  ///< A run that ended later has a higher number.
    std::string date;
    std::vector<std::string> hulls;  ///< One for each seat.
    int rank = 1;
    Difficulty difficulty = Difficulty::Normal;
    std::uint64_t seed = 0;
    bool is_daily = false;
    RunOutcome outcome = RunOutcome::Abandoned;
    int sectors = 0;
    std::int64_t score = 0;
    Ticks time;
    std::vector<std::string> upgrades;
    std::vector<std::string> partner_upgrades;
    RunMarks marks;

    friend bool operator==(const RunRecord&, const RunRecord&) = default;
};

/// What earns medals, unlocks and ranks. It outlasts the history.
struct CareerTotals {
    int runs = 0;           ///< The runs that were won or lost.
    int regions = 0;        ///< The most regions cleared in one run.
    int rank_won = 0;       ///< The highest rank at which a run was won.
    PloyCounters counters;  ///< For each ploy, the most counters in one run.

    /// Raises each figure to that of `other`, where that is higher.
    void raise_to(const CareerTotals& other);

    friend bool operator==(const CareerTotals&, const CareerTotals&) = default;
};

struct Career {
    static constexpr std::size_t max_history = 80;

    std::vector<RunRecord> history;  ///< The latest runs, newest first.
    CareerTotals unmodded;           ///< Assisted runs count in neither of these two.
    CareerTotals modded;
    std::set<std::string> enemies_met;  ///< Names of ship types.

    /// Puts a run that has just ended at the top of the history.
    void add_run(RunRecord run);
    /// Returns the totals towards which a run of this ranking counts, or null.
    CareerTotals* totals_for(ScoreRanking ranking);
    /// Returns the totals of modded and unmodded runs together.
    CareerTotals combined_totals() const;
    void merge(const Career& other);
    /// Whether the history has this run as won or lost.
    bool has_finished(std::uint64_t id) const;

    friend bool operator==(const Career&, const Career&) = default;
};

void read_fields(TableReader& file, Career& career);
std::string to_toml_text(const Career& career);

}  // namespace toroids
