// The player's records: the levels cleared, and three top tens for each mode. Records only ever
// improve, so two copies can be merged in any order, and any number of times.
#pragma once

#include <map>
#include <set>

#include "content/game_rules.hpp"

namespace toroids {

/// Each high-score table ranks these kinds of run apart, and keeps a top ten of each.
enum class ScoreRanking : std::uint8_t { People, Modded, Assisted };
inline constexpr std::array score_rankings{ScoreRanking::People, ScoreRanking::Modded,
                                           ScoreRanking::Assisted};

/// What sets a run apart from a person's run of the game as it ships: assists and mods.
struct RunMarks {
    bool autopilot = false;
    bool lab = false;  ///< The lab was opened, or the game's content was edited.
    bool slowed = false;
    std::set<std::string> mods;  ///< The ids of the mods that changed the game.

    bool has_assist() const { return autopilot || lab || slowed; }
    bool any() const { return has_assist() || !mods.empty(); }
    /// A slowed game is still flown by a person, so it does not rank as assisted.
    ScoreRanking ranking() const {
        if (autopilot || lab) return ScoreRanking::Assisted;
        return mods.empty() ? ScoreRanking::People : ScoreRanking::Modded;
    }

    /// Returns the names of the assists that are set, from "autopilot", "lab" and "slowed".
    std::vector<std::string> names() const;

    RunMarks& operator|=(const RunMarks& more);
    friend bool operator==(const RunMarks&, const RunMarks&) = default;
};

/// Reads the keys `marks` and `mods`, and drops any assist that is unknown.
RunMarks read_marks(TableReader& table);
/// Returns the line of `marks`, and that of `mods` if there are any.
std::string marks_fields(const RunMarks& marks);

/// The best win of one level. A win with fewer mods is better, then one with no assist, and then
/// the higher score.
struct BestLevelResult {
    std::int64_t score = 0;
    Difficulty difficulty = Difficulty::Normal;
    RunMarks marks;

    friend bool operator==(const BestLevelResult&, const BestLevelResult&) = default;
};

struct CampaignProgress {
    std::map<std::string, BestLevelResult>
        cleared;  ///< Keyed by level name, as in "campaign/01" or "owl/campaign/01".

    void add(const std::string& level, const BestLevelResult& record);
    void merge(const CampaignProgress& other);
};

/// The high-score tables, in the order of the scores file and of the tabs. Each row of the table in
/// client/screens/runs/game_modes.cpp has one for solo play and one for co-op.
enum class HighScoreTable : std::uint8_t { Campaign, Endless, CampaignCoop, EndlessCoop };
/// The key of each HighScoreTable in the scores file.
inline constexpr std::array score_table_names{"campaign", "endless", "campaign_coop",
                                              "endless_coop"};

struct ScoreEntry {
    std::uint64_t id = 0;  ///< Identifies the run, so that a continuing run replaces its own entry.
    std::int64_t score = 0;
    int reached = 0;  ///< The campaign level or the wave that the run reached.
    Difficulty difficulty = Difficulty::Normal;
    std::uint64_t seed = 0;
    std::string date;
    RunMarks marks;

    friend bool operator==(const ScoreEntry&, const ScoreEntry&) = default;
};

struct HighScores {
    static constexpr std::size_t max_entries = 10;  ///< For each ranking of each table.

    /// Indexed by HighScoreTable. Each table is in the order of ScoreRanking, and then best first.
    std::array<std::vector<ScoreEntry>, score_table_names.size()> tables;

    void add(HighScoreTable table, const ScoreEntry& run);
    void merge(const HighScores& other);

    /// Returns the runs of one ranking, best first.
    std::span<const ScoreEntry> top_ten(HighScoreTable table, ScoreRanking ranking) const;
    /// Returns the run's rank in its top ten, counting from 1, or nothing if the run is not in the
    /// table.
    std::optional<int> rank_of(HighScoreTable table, std::uint64_t id) const;
};

void read_fields(TableReader& file, CampaignProgress& campaign);
void read_fields(TableReader& file, HighScores& scores);
std::string to_toml_text(const CampaignProgress& campaign);
std::string to_toml_text(const HighScores& scores);

}  // namespace toroids
