#include "tournament/standings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "tournament/json_line.hpp"
#include "tournament/schedule.hpp"

namespace toroids::tournament {
namespace {

Estimate share_won(const Standing& standing) {
    return estimate_rate(standing.wins, standing.games);
}

// The interval of a count's mean is cut off at zero.
Estimate mean_count(const std::vector<double>& counts) {
    Estimate mean = estimate_mean(counts);
    if (mean.interval && mean.value >= 0) mean.interval->low = std::max(0.0, mean.interval->low);
    return mean;
}

constexpr RankingMeasure win_rate{"win_rate", "Win rate", RankingMeasure::Unit::Rate, share_won};
constexpr RankingMeasure clear_rate{"clear_rate", "Clear rate", RankingMeasure::Unit::Rate,
                                    share_won};
constexpr RankingMeasure median_seconds{
    "median_seconds", "Median time to clear", RankingMeasure::Unit::Seconds,
    [](const Standing& standing) { return estimate_median(standing.seconds_to_win); }};
constexpr RankingMeasure mean_sectors{
    "mean_sectors", "Mean sectors cleared", RankingMeasure::Unit::Sectors,
    [](const Standing& standing) { return mean_count(standing.sectors); }};
constexpr RankingMeasure mean_score{
    "mean_score", "Mean score", RankingMeasure::Unit::Points,
    [](const Standing& standing) { return mean_count(standing.scores); }};

void add_game(Standing& standing, const GameRecord& record, const SeatRecord& seat) {
    const bool has_won = seat.outcome == SeatOutcome::Won;
    ++standing.games;
    if (has_won) ++standing.wins;
    if (seat.outcome == SeatOutcome::Timeout) ++standing.timeouts;
    if (seat.has_failed() && standing.failures++ == 0) standing.first_error = seat.error;
    standing.seconds_to_win.push_back(has_won ? record.seconds
                                              : std::numeric_limits<double>::infinity());
    standing.scores.push_back(static_cast<double>(record.score));
    standing.sectors.push_back(record.sectors);
}

std::vector<Standing> total_games(const TournamentDef& def, const GameRecords& records) {
    const Schedule schedule(def);
    std::vector<Standing> standings(def.entries.size());
    for (std::size_t entry = 0; entry < standings.size(); ++entry) {
        standings[entry].entry = entry;
        standings[entry].wins_against.resize(standings.size());
    }
    for (const auto& [game, record] : records) {
        const std::vector<std::size_t> entries = schedule[game].entries;
        for (std::size_t seat = 0; seat < entries.size(); ++seat) {
            Standing& standing = standings[entries[seat]];
            add_game(standing, record, record.seats.at(seat));
            if (def.is_duel() && record.seats.at(seat).outcome == SeatOutcome::Won)
                ++standing.wins_against[entries[1 - seat]];
        }
    }
    return standings;
}

// A lower key is better.
std::vector<double> ranking_key(const Standing& standing, LevelKind kind) {
    const std::vector<RankingMeasure> measures = measures_of(kind);
    std::vector<double> key;
    for (std::size_t i = 0; i < measures.size(); ++i) {
        const double value = standing.estimates[i].value;
        key.push_back(measures[i].unit == RankingMeasure::Unit::Seconds ? value : -value);
    }
    if (kind == LevelKind::Duel) key.push_back(static_cast<double>(standing.losses()));
    key.push_back(static_cast<double>(standing.failures));
    return key;
}

Json figure_json(double value) {
    return std::isfinite(value) ? Json(std::round(value * 10000) / 10000) : Json();
}

}  // namespace

std::vector<RankingMeasure> measures_of(LevelKind kind) {
    switch (kind) {
        case LevelKind::Winnable: return {clear_rate, median_seconds, mean_score};
        case LevelKind::Endless: return {mean_score};
        case LevelKind::Expedition: return {clear_rate, mean_sectors, mean_score};
        case LevelKind::Duel: return {win_rate};
    }
    return {};
}

std::vector<Standing> rank_entries(const TournamentDef& def, const GameRecords& records) {
    std::vector<Standing> standings = total_games(def, records);
    std::vector<std::vector<double>> keys;
    for (Standing& standing : standings) {
        for (const RankingMeasure& measure : measures_of(def.kind))
            standing.estimates.push_back(measure.estimate(standing));
        keys.push_back(ranking_key(standing, def.kind));
    }
    for (Standing& standing : standings) {
        const auto is_better = [&](const auto& key) { return key < keys[standing.entry]; };
        standing.rank = 1 + static_cast<std::size_t>(std::ranges::count_if(keys, is_better));
    }
    std::ranges::stable_sort(standings, {}, &Standing::rank);
    return standings;
}

std::string standing_lines(const TournamentDef& def, const std::vector<Standing>& standings) {
    const std::vector<RankingMeasure> measures = measures_of(def.kind);
    std::string lines;
    for (const Standing& standing : standings) {
        Json line;
        line["rank"] = standing.rank;
        line["entry"] = def.entries[standing.entry];
        line["index"] = standing.entry + 1;
        line["games"] = standing.games;
        line["wins"] = standing.wins;
        line[def.is_duel() ? "draws" : "timeouts"] = standing.timeouts;
        line["losses"] = standing.losses();
        line["failures"] = standing.failures;
        for (std::size_t i = 0; i < measures.size(); ++i) {
            const auto& [value, interval] = standing.estimates[i];
            line[measures[i].key] = figure_json(value);
            line[std::string(measures[i].key) + "_ci"] =
                interval ? Json::array({figure_json(interval->low), figure_json(interval->high)})
                         : Json();
        }
        if (standing.failures > 0) line["error"] = standing.first_error;
        lines += json_line(line);
    }
    return lines;
}

}  // namespace toroids::tournament
