#include "client/saves/player_records.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/saves/lenient_toml.hpp"
#include "client/saves/save_fields.hpp"

namespace toroids {
namespace {

const std::array<std::string, 3> assist_names{"autopilot", "lab", "slowed"};
constexpr std::size_t max_record_entries = 10000;
constexpr std::array assist_fields{&RunMarks::autopilot, &RunMarks::lab, &RunMarks::slowed};

std::string common_fields(std::int64_t score, Difficulty difficulty, const RunMarks& marks) {
    return fmt::format("score = {}\ndifficulty = \"{}\"\n{}", score,
                       difficulty_names.at(index_of(difficulty)), marks_fields(marks));
}

ScoreRanking ranking_of(const ScoreEntry& run) { return run.marks.ranking(); }

}  // namespace

std::vector<std::string> RunMarks::names() const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < assist_names.size(); ++i) {
        if (this->*assist_fields.at(i)) names.push_back(assist_names.at(i));
    }
    return names;
}

RunMarks& RunMarks::operator|=(const RunMarks& more) {
    for (const auto field : assist_fields) this->*field = this->*field || more.*field;
    mods.insert(more.mods.begin(), more.mods.end());
    return *this;
}

RunMarks read_marks(TableReader& table) {
    const std::vector<std::string> mods = read_names(table, "mods");
    RunMarks marks{.mods = {mods.begin(), mods.end()}};
    table.try_read([&] {
        const TomlNode* names = table.find("marks");
        if (!names) return;
        for (const TomlNode& name : one_or_list(*names))
            table.try_read(
                [&] { marks.*assist_fields.at(name.choice("mark", assist_names)) = true; });
    });
    return marks;
}

std::string marks_fields(const RunMarks& marks) {
    return fmt::format("marks = {}\n{}", toml_list(marks.names()),
                       optional_list_field("mods", {marks.mods.begin(), marks.mods.end()}));
}

void CampaignProgress::add(const std::string& level, const BestLevelResult& record) {
    const auto rank = [](const BestLevelResult& win) {
        return std::tuple(-std::ssize(win.marks.mods), !win.marks.has_assist(), win.score);
    };
    BestLevelResult& best = cleared.try_emplace(level, record).first->second;
    if (rank(record) > rank(best)) best = record;
}

void CampaignProgress::merge(const CampaignProgress& other) {
    for (const auto& [level, record] : other.cleared) add(level, record);
}

void HighScores::add(HighScoreTable score_table, const ScoreEntry& run) {
    std::vector<ScoreEntry>& table = tables.at(index_of(score_table));
    const auto existing = std::ranges::find(table, run.id, &ScoreEntry::id);
    if (existing == table.end()) {
        table.push_back(run);
    } else if (std::pair(run.score, run.reached) > std::pair(existing->score, existing->reached)) {
        *existing = run;
    }
    std::ranges::stable_sort(
        table, {}, [](const ScoreEntry& each) { return std::pair(ranking_of(each), -each.score); });
    const auto ranked = std::ranges::equal_range(table, ranking_of(run), {}, ranking_of);
    if (ranked.size() > max_entries) table.erase(ranked.end() - 1);
}

std::span<const ScoreEntry> HighScores::top_ten(HighScoreTable table, ScoreRanking ranking) const {
    return std::ranges::equal_range(tables.at(index_of(table)), ranking, {}, ranking_of);
}

void HighScores::merge(const HighScores& other) {
    for (std::size_t mode = 0; mode < tables.size(); ++mode) {
        for (const ScoreEntry& run : other.tables.at(mode))
            add(static_cast<HighScoreTable>(mode), run);
    }
}

std::optional<int> HighScores::rank_of(HighScoreTable score_table, std::uint64_t id) const {
    for (const ScoreRanking ranking : score_rankings) {
        const std::span<const ScoreEntry> runs = top_ten(score_table, ranking);
        if (const auto found = std::ranges::find(runs, id, &ScoreEntry::id); found != runs.end())
            return static_cast<int>(found - runs.begin()) + 1;
    }
    return std::nullopt;
}

// A level record needs only its level, and a score entry only its score. Any other invalid value is
// left at its default.
void read_fields(TableReader& file, CampaignProgress& campaign) {
    file.for_each_table("cleared", max_record_entries, [&](TableReader& table) {
        BestLevelResult record{.marks = read_marks(table)};
        table.try_read([&] { record.score = read_score(table.get("score")); });
        table.try_read([&] { table.read("difficulty", record.difficulty, difficulty_names); });
        campaign.add(table.get("level").text(), record);
    });
}

void read_fields(TableReader& file, HighScores& scores) {
    for (std::size_t mode = 0; mode < score_table_names.size(); ++mode) {
        std::map<ScoreRanking, std::size_t> counts;
        file.for_each_table(
            score_table_names.at(mode), max_record_entries, [&](TableReader& table) {
                ScoreEntry run{.score = read_score(table.get("score")), .marks = read_marks(table)};
                // The fallback id is the same on every read, so that a merge recognises the run.
                run.id = Random{static_cast<std::uint64_t>(run.score) + table.node().location.line}
                             .next();
                table.try_read([&] { run.id = read_uint64(table.get("id")); });
                table.try_read([&] { run.seed = read_uint64(table.get("seed")); });
                table.try_read([&] { table.read("reached", run.reached, {0, 1e9f}); });
                table.try_read([&] { table.read("difficulty", run.difficulty, difficulty_names); });
                table.try_read([&] { table.read("date", run.date, 10); });
                scores.add(static_cast<HighScoreTable>(mode), run);
                if (++counts[ranking_of(run)] > HighScores::max_entries)
                    table.node().fail("only the best ten runs are kept");
            });
    }
}

std::string to_toml_text(const CampaignProgress& campaign) {
    std::string text;
    for (const auto& [level, win] : campaign.cleared)
        text += fmt::format("\n[[cleared]]\nlevel = {}\n{}", toml_string(level),
                            common_fields(win.score, win.difficulty, win.marks));
    return text;
}

std::string to_toml_text(const HighScores& scores) {
    std::string text;
    for (std::size_t mode = 0; mode < score_table_names.size(); ++mode) {
        for (const ScoreEntry& run : scores.tables.at(mode))
            text += fmt::format("\n[[{}]]\nid = \"{}\"\n{}reached = {}\nseed = \"{}\"\ndate = {}\n",
                                score_table_names.at(mode), run.id,
                                common_fields(run.score, run.difficulty, run.marks), run.reached,
                                run.seed, toml_string(run.date));
    }
    return text;
}

}  // namespace toroids
