#include "client/saves/career.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace toroids {
namespace {

int count_finished(const std::vector<RunRecord>& history, ScoreRanking ranking) {
    return static_cast<int>(std::ranges::count_if(history, [&](const RunRecord& run) {
        return run.outcome != RunOutcome::Abandoned && run.marks.ranking() == ranking;
    }));
}

// Of two records of one run, the one that got further is kept.
void insert_in_history(std::vector<RunRecord>& history, const RunRecord& run) {
    const auto progress = [](const RunRecord& each) {
        return std::tuple(each.outcome, each.sectors, each.score, each.number);
    };
    const auto existing = std::ranges::find(history, run.id, &RunRecord::id);
    if (existing == history.end()) {
        history.push_back(run);
    } else if (progress(run) > progress(*existing)) {
        *existing = run;
    }
    std::ranges::sort(history, std::greater<>(),
                      [](const RunRecord& each) { return std::pair(each.number, each.id); });
    if (history.size() > Career::max_history) history.pop_back();
}

RunRecord read_run_record(TableReader& table) {
    // The fallback id is the same on every read, so that a merge recognises the run.
    RunRecord run{.id = Random{table.node().location.line}.next(),
                  .hulls = read_names(table, "hulls"),
                  .upgrades = read_names(table, "upgrades"),
                  .partner_upgrades = read_names(table, "partner_upgrades"),
                  .marks = read_marks(table)};
    try_read_uint64(table, "id", run.id);
    try_read_count(table, "number", run.number);
    try_read_key(table, "date", run.date, std::size_t{10});
    try_read_count(table, "rank", run.rank);
    try_read_key(table, "difficulty", run.difficulty, difficulty_names);
    try_read_uint64(table, "seed", run.seed);
    try_read_key(table, "daily", run.is_daily);
    try_read_key(table, "outcome", run.outcome, run_outcome_names);
    try_read_count(table, "sectors", run.sectors);
    try_read_score(table, run.score);
    try_read_count(table, "ticks", run.time.count);
    return run;
}

std::string run_record_table(const RunRecord& run) {
    std::string text = fmt::format(
        "\n[[run]]\nid = \"{}\"\nnumber = {}\ndate = {}\nhulls = {}\nrank = {}\ndifficulty = "
        "\"{}\"\nseed = \"{}\"\ndaily = {}\n",
        run.id, run.number, toml_string(run.date), toml_list(run.hulls), run.rank,
        difficulty_names.at(index_of(run.difficulty)), run.seed, run.is_daily);
    text += fmt::format("outcome = \"{}\"\nsectors = {}\nscore = {}\nticks = {}\n{}upgrades = {}\n",
                        run_outcome_names.at(index_of(run.outcome)), run.sectors, run.score,
                        run.time.count, marks_fields(run.marks), toml_list(run.upgrades));
    return text + optional_list_field("partner_upgrades", run.partner_upgrades);
}

void read_totals(TableReader& table, CareerTotals& totals) {
    try_read_count(table, "runs", totals.runs);
    try_read_count(table, "regions", totals.regions);
    try_read_count(table, "rank_won", totals.rank_won);
    totals.counters = read_counters(table);
}

std::string totals_fields(const CareerTotals& totals) {
    return fmt::format("runs = {}\nregions = {}\nrank_won = {}\n", totals.runs, totals.regions,
                       totals.rank_won);
}

}  // namespace

void CareerTotals::raise_to(const CareerTotals& other) {
    runs = std::max(runs, other.runs);
    regions = std::max(regions, other.regions);
    rank_won = std::max(rank_won, other.rank_won);
    for (const auto& [ploy, count] : other.counters)
        counters[ploy] = std::max(counters[ploy], count);
}

void Career::add_run(RunRecord run) {
    CareerTotals* const totals = totals_for(run.marks.ranking());
    if (totals && run.outcome != RunOutcome::Abandoned && !has_finished(run.id)) ++totals->runs;
    run.number = history.empty() ? 1 : history.front().number + 1;
    insert_in_history(history, run);
}

CareerTotals* Career::totals_for(ScoreRanking ranking) {
    if (ranking == ScoreRanking::Assisted) return nullptr;
    return ranking == ScoreRanking::Modded ? &modded : &unmodded;
}

CareerTotals Career::combined_totals() const {
    CareerTotals both = unmodded;
    both.raise_to(modded);
    both.runs = unmodded.runs + modded.runs;
    return both;
}

void Career::merge(const Career& other) {
    for (const RunRecord& run : other.history) insert_in_history(history, run);
    unmodded.raise_to(other.unmodded);
    unmodded.raise_to({.runs = count_finished(history, ScoreRanking::People)});
    modded.raise_to(other.modded);
    modded.raise_to({.runs = count_finished(history, ScoreRanking::Modded)});
    enemies_met.insert(other.enemies_met.begin(), other.enemies_met.end());
}

bool Career::has_finished(std::uint64_t id) const {
    const auto run = std::ranges::find(history, id, &RunRecord::id);
    return run != history.end() && run->outcome != RunOutcome::Abandoned;
}

void read_fields(TableReader& file, Career& career) {
    constexpr std::size_t max_runs = 10000;
    read_totals(file, career.unmodded);
    file.section("modded", [&](TableReader& table) { read_totals(table, career.modded); });
    const std::vector<std::string> enemies = read_names(file, "enemies_met");
    career.enemies_met.insert(enemies.begin(), enemies.end());
    file.for_each_table("run", max_runs, [&](TableReader& table) {
        insert_in_history(career.history, read_run_record(table));
    });
}

std::string to_toml_text(const Career& career) {
    std::string text =
        fmt::format("{}enemies_met = {}\n{}", totals_fields(career.unmodded),
                    toml_list({career.enemies_met.begin(), career.enemies_met.end()}),
                    counter_tables(career.unmodded.counters));
    if (career.modded != CareerTotals{})
        text += fmt::format("\n[modded]\n{}{}", totals_fields(career.modded),
                            counter_tables(career.modded.counters, "modded."));
    for (const RunRecord& run : career.history) text += run_record_table(run);
    return text;
}

}  // namespace toroids
