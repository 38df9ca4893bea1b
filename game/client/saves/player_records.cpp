#include "client/saves/player_records.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "client/saves/lenient_toml.hpp"
#include "content/toml/table_reader.hpp"

namespace toroids {
namespace {

const std::array<std::string, 3> mark_names{"autopilot", "lab", "slowed"};
constexpr std::size_t most_entries = 10000;
constexpr std::array mark_fields{&AssistFlags::autopilot, &AssistFlags::lab, &AssistFlags::slowed};

// A TOML number cannot hold all 64 bits, so ids and seeds are written as strings. A number is also
// accepted in the range where a double is exact, which is well beyond any score.
std::uint64_t read_digits(const TomlNode& node) {
    if (node.kind == TomlNode::Kind::Number) {
        node.number({0, 1e15f});
        return static_cast<std::uint64_t>(std::llround(node.value));
    }
    const std::string& text = node.text();
    const char* const first = text.data();
    const char* const last = first + text.size();
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(first, last, value);
    if (error != std::errc{} || end != last)
        node.fail("'" + node.key + "' is not a whole number; write digits alone");
    return value;
}

std::int64_t read_score(const TomlNode& node) {
    constexpr std::uint64_t highest = 999'999'999'999'999;
    const std::uint64_t score = read_digits(node);
    if (score > highest) node.fail("'score' is too high; write 15 digits at most");
    return static_cast<std::int64_t>(score);
}

AssistFlags read_marks(TableReader& table) {
    AssistFlags marks;
    table.attempt([&] {
        const TomlNode* names = table.find("marks");
        if (!names) return;
        for (const TomlNode& name : one_or_list(*names))
            table.attempt([&] { marks.*mark_fields.at(name.choice("mark", mark_names)) = true; });
    });
    return marks;
}

std::string common_fields(std::int64_t score, Difficulty difficulty, const AssistFlags& marks) {
    std::vector<std::string> names = marks.names();
    std::ranges::transform(names, names.begin(), in_quotes);
    return fmt::format("score = {}\ndifficulty = \"{}\"\nmarks = [{}]\n", score,
                       difficulty_names.at(index_of(difficulty)), fmt::join(names, ", "));
}

}  // namespace

std::vector<std::string> AssistFlags::names() const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < mark_names.size(); ++i) {
        if (this->*mark_fields.at(i)) names.push_back(mark_names.at(i));
    }
    return names;
}

AssistFlags& AssistFlags::operator|=(const AssistFlags& more) {
    for (const auto field : mark_fields) this->*field = this->*field || more.*field;
    return *this;
}

void CampaignProgress::add(const std::string& level, const LevelRecord& clearance) {
    const auto merit = [](const LevelRecord& win) {
        return std::pair(!win.marks.any(), win.score);
    };
    LevelRecord& best = cleared.try_emplace(level, clearance).first->second;
    if (merit(clearance) > merit(best)) best = clearance;
}

void CampaignProgress::merge(const CampaignProgress& other) {
    for (const auto& [level, clearance] : other.cleared) add(level, clearance);
}

void HighScores::add(GameMode mode, const ScoreEntry& run) {
    std::vector<ScoreEntry>& table = tables.at(index_of(mode));
    const auto own = std::ranges::find(table, run.id, &ScoreEntry::id);
    if (own == table.end()) {
        table.push_back(run);
    } else if (std::pair(run.score, run.reached) > std::pair(own->score, own->reached)) {
        *own = run;
    }
    std::ranges::stable_sort(table, std::greater(), &ScoreEntry::score);
    table.resize(std::min(table.size(), places));
}

void HighScores::merge(const HighScores& other) {
    for (std::size_t mode = 0; mode < tables.size(); ++mode) {
        for (const ScoreEntry& run : other.tables.at(mode)) add(static_cast<GameMode>(mode), run);
    }
}

std::optional<int> HighScores::place_of(GameMode mode, std::uint64_t id) const {
    const std::vector<ScoreEntry>& table = tables.at(index_of(mode));
    const auto found = std::ranges::find(table, id, &ScoreEntry::id);
    return found != table.end() ? std::optional(static_cast<int>(found - table.begin()) + 1)
                                : std::nullopt;
}

// A level record needs only its level, and a score entry only its score. Any other invalid value is
// left at its default.
void read_fields(TableReader& file, CampaignProgress& campaign) {
    file.each("cleared", most_entries, [&](TableReader& table) {
        LevelRecord clearance{.marks = read_marks(table)};
        table.attempt([&] { clearance.score = read_score(table.get("score")); });
        table.attempt([&] { table.read("difficulty", clearance.difficulty, difficulty_names); });
        campaign.add(table.get("level").text(), clearance);
    });
}

void read_fields(TableReader& file, HighScores& scores) {
    for (std::size_t mode = 0; mode < mode_names.size(); ++mode) {
        std::size_t count = 0;
        file.each(mode_names.at(mode), most_entries, [&](TableReader& table) {
            ScoreEntry run{.score = read_score(table.get("score")), .marks = read_marks(table)};
            // The fallback id is the same on every read, so that a merge recognises the run.
            run.id = Random{static_cast<std::uint64_t>(run.score) + table.node().place.line}.next();
            table.attempt([&] { run.id = read_digits(table.get("id")); });
            table.attempt([&] { run.seed = read_digits(table.get("seed")); });
            table.attempt([&] { table.read("reached", run.reached, {0, 1e9f}); });
            table.attempt([&] { table.read("difficulty", run.difficulty, difficulty_names); });
            table.attempt([&] { table.read("date", run.date, 10); });
            scores.add(static_cast<GameMode>(mode), run);
            if (++count > HighScores::places) table.node().fail("only the best ten runs are kept");
        });
    }
}

std::string text_of(const CampaignProgress& campaign) {
    std::string text;
    for (const auto& [level, win] : campaign.cleared)
        text += fmt::format("\n[[cleared]]\nlevel = {}\n{}", in_quotes(level),
                            common_fields(win.score, win.difficulty, win.marks));
    return text;
}

std::string text_of(const HighScores& scores) {
    std::string text;
    for (std::size_t mode = 0; mode < mode_names.size(); ++mode) {
        for (const ScoreEntry& run : scores.tables.at(mode))
            text += fmt::format("\n[[{}]]\nid = \"{}\"\n{}reached = {}\nseed = \"{}\"\ndate = {}\n",
                                mode_names.at(mode), run.id,
                                common_fields(run.score, run.difficulty, run.marks), run.reached,
                                run.seed, in_quotes(run.date));
    }
    return text;
}

}  // namespace toroids
