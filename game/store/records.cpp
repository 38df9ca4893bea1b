#include "store/records.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "content/table.hpp"
#include "store/salvage.hpp"

namespace toroids {
namespace {

const std::array<std::string, 3> mark_names{"autopilot", "lab", "slowed"};
constexpr std::size_t most_entries = 10000;
constexpr std::array mark_fields{&Marks::autopilot, &Marks::lab, &Marks::slowed};

// All 64 bits are too many for a TOML number, so ids and seeds are written in quotes. A number will
// do as far as a double is exact, which is well beyond any score.
std::uint64_t read_digits(const Node& node) {
    if (node.kind == Node::Kind::Number) {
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

std::int64_t read_score(const Node& node) {
    constexpr std::uint64_t highest = 999'999'999'999'999;
    const std::uint64_t score = read_digits(node);
    if (score > highest) node.fail("'score' is too high; write 15 digits at most");
    return static_cast<std::int64_t>(score);
}

Marks read_marks(Table& table) {
    Marks marks;
    table.attempt([&] {
        const Node* names = table.find("marks");
        if (!names) return;
        for (const Node& name : one_or_list(*names))
            table.attempt([&] { marks.*mark_fields.at(name.choice("mark", mark_names)) = true; });
    });
    return marks;
}

std::string common_fields(std::int64_t score, Difficulty difficulty, const Marks& marks) {
    std::vector<std::string> names = marks.names();
    std::ranges::transform(names, names.begin(), in_quotes);
    return fmt::format("score = {}\ndifficulty = \"{}\"\nmarks = [{}]\n", score,
                       difficulty_names.at(index_of(difficulty)), fmt::join(names, ", "));
}

}  // namespace

std::vector<std::string> Marks::names() const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < mark_names.size(); ++i) {
        if (this->*mark_fields.at(i)) names.push_back(mark_names.at(i));
    }
    return names;
}

Marks& Marks::operator|=(const Marks& more) {
    for (const auto field : mark_fields) this->*field = this->*field || more.*field;
    return *this;
}

void Campaign::add(const std::string& level, const Clearance& clearance) {
    const auto merit = [](const Clearance& win) { return std::pair(!win.marks.any(), win.score); };
    Clearance& best = cleared.try_emplace(level, clearance).first->second;
    if (merit(clearance) > merit(best)) best = clearance;
}

void Campaign::merge(const Campaign& other) {
    for (const auto& [level, clearance] : other.cleared) add(level, clearance);
}

void Scores::add(Mode mode, const Run& run) {
    std::vector<Run>& table = tables.at(index_of(mode));
    const auto own = std::ranges::find(table, run.id, &Run::id);
    if (own == table.end()) {
        table.push_back(run);
    } else if (std::pair(run.score, run.reached) > std::pair(own->score, own->reached)) {
        *own = run;
    }
    std::ranges::stable_sort(table, std::greater(), &Run::score);
    table.resize(std::min(table.size(), places));
}

void Scores::merge(const Scores& other) {
    for (std::size_t mode = 0; mode < tables.size(); ++mode) {
        for (const Run& run : other.tables.at(mode)) add(static_cast<Mode>(mode), run);
    }
}

std::optional<int> Scores::place_of(Mode mode, std::uint64_t id) const {
    const std::vector<Run>& table = tables.at(index_of(mode));
    const auto found = std::ranges::find(table, id, &Run::id);
    return found != table.end() ? std::optional(static_cast<int>(found - table.begin()) + 1)
                                : std::nullopt;
}

// A win needs only its level, and a run only its score. Any other value that is bad is left at its
// default.
void read_fields(Table& file, Campaign& campaign) {
    file.each("cleared", most_entries, [&](Table& table) {
        Clearance clearance{.marks = read_marks(table)};
        table.attempt([&] { clearance.score = read_score(table.get("score")); });
        table.attempt([&] { table.read("difficulty", clearance.difficulty, difficulty_names); });
        campaign.add(table.get("level").text(), clearance);
    });
}

void read_fields(Table& file, Scores& scores) {
    for (std::size_t mode = 0; mode < mode_names.size(); ++mode) {
        std::size_t count = 0;
        file.each(mode_names.at(mode), most_entries, [&](Table& table) {
            Run run{.score = read_score(table.get("score")), .marks = read_marks(table)};
            // The same on each reading, so that a merge finds the run again.
            run.id = Random{static_cast<std::uint64_t>(run.score) + table.node().place.line}.next();
            table.attempt([&] { run.id = read_digits(table.get("id")); });
            table.attempt([&] { run.seed = read_digits(table.get("seed")); });
            table.attempt([&] { table.read("reached", run.reached, {0, 1e9f}); });
            table.attempt([&] { table.read("difficulty", run.difficulty, difficulty_names); });
            table.attempt([&] { table.read("date", run.date, 10); });
            scores.add(static_cast<Mode>(mode), run);
            if (++count > Scores::places) table.node().fail("only the best ten runs are kept");
        });
    }
}

std::string text_of(const Campaign& campaign) {
    std::string text;
    for (const auto& [level, win] : campaign.cleared)
        text += fmt::format("\n[[cleared]]\nlevel = {}\n{}", in_quotes(level),
                            common_fields(win.score, win.difficulty, win.marks));
    return text;
}

std::string text_of(const Scores& scores) {
    std::string text;
    for (std::size_t mode = 0; mode < mode_names.size(); ++mode) {
        for (const Run& run : scores.tables.at(mode))
            text += fmt::format("\n[[{}]]\nid = \"{}\"\n{}reached = {}\nseed = \"{}\"\ndate = {}\n",
                                mode_names.at(mode), run.id,
                                common_fields(run.score, run.difficulty, run.marks), run.reached,
                                run.seed, in_quotes(run.date));
    }
    return text;
}

}  // namespace toroids
