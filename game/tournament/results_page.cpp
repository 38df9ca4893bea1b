#include "tournament/results_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "toroids/ai/core/text.hpp"
#include "tournament/page_style.hpp"
#include "tournament/plots.hpp"
#include "tournament/schedule.hpp"
#include "tournament/user_text.hpp"

namespace toroids::tournament {
namespace {

constexpr std::size_t max_label_characters = 24;
constexpr std::size_t max_head_to_head_entries = 20;
constexpr std::size_t max_listed_games = 10000;

// Returns a short name for each entry. Those that would be alike get their places in the command.
std::vector<std::string> entry_labels(const TournamentDef& def) {
    std::vector<std::string> names(def.entries.size());
    std::ranges::transform(def.entries, names.begin(), [](const std::string& entry) {
        return shortened(ai::printable(entry), max_label_characters);
    });
    std::vector<std::string> labels = names;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (std::ranges::count(names, names[i]) > 1) labels[i] += fmt::format(" #{}", i + 1);
    }
    return labels;
}

std::string section_html(std::string_view title, std::string_view caption, std::string_view body) {
    return fmt::format("<section>\n<h2>{}</h2>\n<p>{}</p>\n{}</section>\n", title, caption, body);
}

std::string error_row(std::string_view text) {
    return fmt::format(R"(<tr class="error"><td></td><td class="left" colspan="7">{}</td></tr>)"
                       "\n",
                       escape_markup(text));
}

std::string estimate_cell(const Estimate& estimate, RankingMeasure::Unit unit) {
    std::string interval;
    if (estimate.interval && std::isfinite(estimate.value)) {
        const auto [low, high] = *estimate.interval;
        interval = fmt::format("<small>{} {}</small>", figure_text(low, unit),
                               std::isfinite(high) ? "to " + figure_text(high, unit) : "or more");
    }
    return fmt::format("<td>{}{}</td>", figure_text(estimate.value, unit), interval);
}

std::string replay_links(std::size_t game, const GameRecord& record) {
    std::string links;
    for (std::size_t fight = 0; fight < record.replay_bytes.size(); ++fight) {
        if (record.replay_bytes[fight] == 0) continue;
        const std::string path = replay_path(game, fight);
        links += fmt::format(R"(<a href="{0}" title="toroids replay {0}">{1}</a> )", path,
                             record.replay_bytes.size() == 1 ? path.substr(path.find('/') + 1)
                                                             : std::to_string(fight + 1));
    }
    return links;
}

const char* ranking_rule(LevelKind kind) {
    switch (kind) {
        case LevelKind::Winnable: return "clear rate, then median time to clear, then mean score";
        case LevelKind::Endless: return "mean score";
        case LevelKind::Expedition: return "clear rate, then mean sectors, then mean score";
        case LevelKind::Duel: return "win rate, then fewer losses";
    }
    return "";
}

class PageWriter {
public:
    PageWriter(const TournamentDef& def, const GameRecords& records,
               const std::vector<Standing>& standings)
        : def_(def), records_(records), standings_(standings) {}

    std::string page() const {
        return fmt::format(R"({}<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}: a Toroids tournament</title>
<style>{}</style>
</head>
<body>
{}{}{}{}{}</body>
</html>
)",
                           page_signature, escape_markup(def_.title), page_style, header(),
                           standings_section(), interval_sections(),
                           def_.is_duel() ? head_to_head_section() : distribution_section(),
                           games_section());
    }

private:
    std::string header() const {
        std::string facts;
        const auto add = [&](std::string_view name, const std::string& value) {
            facts += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>\n", name, escape_markup(value));
        };
        add("Level", def_.level);
        add("Format", def_.is_duel() ? "Round robin, both sides" : "Each entry alone");
        add("Seeds", def_.runs == 1 ? std::to_string(def_.first_seed)
                                    : fmt::format("{} to {}", def_.first_seed,
                                                  def_.first_seed + def_.runs - 1));
        add("Games", std::to_string(records_.size()));
        add("Difficulty", def_.difficulty);
        if (!def_.hull.empty()) add("Hull", def_.hull);
        if (def_.kind == LevelKind::Expedition) add("Rank", std::to_string(def_.rank));
        if (def_.seconds > 0) add("Time limit", fmt::format("{:g} s", def_.seconds));
        add("Version", def_.version);
        return fmt::format(
            "<header>\n<p>Toroids tournament</p>\n<h1>{}</h1>\n<dl>\n{}</dl>\n</header>\n",
            escape_markup(def_.title), facts);
    }

    std::string standing_row(const Standing& standing) const {
        const bool is_tied = std::ranges::count(standings_, standing.rank, &Standing::rank) > 1;
        const bool leads = standing.rank == 1 && standing.failures < standing.games;
        const std::string& entry = def_.entries[standing.entry];
        std::string row = fmt::format(
            R"(<tr{}><td>{}{}</td><td class="left"><bdi class="entry">{}{}</bdi></td>)",
            leads ? R"( class="first")" : "", is_tied ? "=" : "", standing.rank,
            escape_markup(entry),
            std::ranges::count(def_.entries, entry) > 1 ? fmt::format(" #{}", standing.entry + 1)
                                                        : "");
        for (std::size_t i = 0; i < measures_.size(); ++i)
            row += estimate_cell(standing.estimates[i], measures_[i].unit);
        if (def_.is_duel())
            row += fmt::format("<td>{}</td><td>{}</td><td>{}</td>", standing.wins,
                               standing.timeouts, standing.losses());
        if (standing.failures == 0) return row + "<td>0</td></tr>\n";
        return row + fmt::format("<td class=\"failed\">{}</td></tr>\n", standing.failures) +
               error_row(standing.first_error);
    }

    std::string standings_section() const {
        std::string table = R"(<table><tr><th>Rank</th><th class="left">Entry</th>)";
        for (const RankingMeasure& measure : measures_)
            table += fmt::format("<th>{}</th>", measure.title);
        if (def_.is_duel()) table += "<th>Won</th><th>Drawn</th><th>Lost</th>";
        table += "<th>Failed</th></tr>\n";
        for (const Standing& standing : standings_) table += standing_row(standing);
        return section_html("Standings",
                            fmt::format("Ranked by {}, then fewer failures. A failed game is a "
                                        "loss. Small figures are 95% confidence intervals.",
                                        ranking_rule(def_.kind)),
                            table + "</table>\n");
    }

    std::string interval_sections() const {
        std::string html;
        for (std::size_t i = 0; i < measures_.size(); ++i) {
            std::vector<IntervalRow> rows;
            bool has_figure = false;
            for (const Standing& standing : standings_) {
                rows.push_back({labels_[standing.entry], standing.estimates[i]});
                has_figure = has_figure || std::isfinite(standing.estimates[i].value);
            }
            if (!has_figure) continue;
            html += section_html(measures_[i].title,
                                 i == 0 ? "Each bar is a 95% confidence interval. Where two "
                                          "overlap widely, more runs may change their order."
                                        : "This decides between entries that are level so far.",
                                 interval_plot(rows, measures_[i].unit));
        }
        return html;
    }

    std::string head_to_head_section() const {
        std::vector<HeadToHeadRow> rows(std::min(standings_.size(), max_head_to_head_entries));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            rows[i].label = labels_[standings_[i].entry];
            for (std::size_t j = 0; j < rows.size(); ++j)
                rows[i].wins.push_back(standings_[i].wins_against[standings_[j].entry]);
        }
        return section_html(
            "Head to head",
            fmt::format("The row's wins against the column, in {} games. It is ahead where the "
                        "cell is blue.{}",
                        2 * def_.runs,
                        rows.size() < standings_.size()
                            ? fmt::format(" These are the best {} entries.", rows.size())
                            : ""),
            head_to_head_plot(rows, 2 * def_.runs));
    }

    std::string distribution_section() const {
        const auto plot = [&](std::vector<double> Standing::* sample, RankingMeasure::Unit unit) {
            std::vector<SampleRow> rows;
            rows.reserve(standings_.size());
            for (const Standing& standing : standings_)
                rows.push_back({labels_[standing.entry], standing.*sample});
            return distribution_plot(rows, unit);
        };
        if (def_.kind == LevelKind::Winnable && standings_.front().wins > 0)
            return section_html("Times to clear", "A histogram of the games that were cleared.",
                                plot(&Standing::seconds_to_win, RankingMeasure::Unit::Seconds));
        return section_html("Scores", "A histogram of all the games. A failed game scores 0.",
                            plot(&Standing::scores, RankingMeasure::Unit::Points));
    }

    std::string seat_cells(std::size_t entry, const SeatRecord& seat) const {
        const char* outcome = "<span class=\"failed\">failed</span>";
        if (seat.outcome == SeatOutcome::Won)
            outcome = def_.is_duel() ? "<span class=\"won\">won</span>"
                                     : "<span class=\"won\">cleared</span>";
        if (seat.outcome == SeatOutcome::Lost) outcome = "<span class=\"lost\">lost</span>";
        if (seat.outcome == SeatOutcome::Timeout) outcome = def_.is_duel() ? "drew" : "out of time";
        return fmt::format(R"(<td class="left"><bdi>{}</bdi>{}{}</td>)",
                           escape_markup(labels_[entry]),
                           def_.is_duel() ? " " : R"(</td><td class="left">)", outcome);
    }

    // A game in which an entry failed has no figures.
    std::string figure_cells(const GameRecord& record) const {
        std::vector<std::string> figures{
            figure_text(record.seconds, RankingMeasure::Unit::Seconds)};
        figures.push_back(def_.is_duel() ? escape_markup(record.decided_by)
                                         : figure_text(static_cast<double>(record.score),
                                                       RankingMeasure::Unit::Points));
        if (def_.kind == LevelKind::Expedition) figures.push_back(std::to_string(record.sectors));
        std::string cells;
        for (const std::string& figure : figures)
            cells += fmt::format("<td>{}</td>", record.has_failure() ? "" : figure);
        return cells;
    }

    std::string game_row(std::size_t game, const GameRecord& record) const {
        const ScheduledGame scheduled = schedule_[game];
        std::string row = fmt::format("<tr><td>{}</td><td>{}</td>", game + 1, scheduled.seed);
        std::string errors;
        for (std::size_t seat = 0; seat < scheduled.entries.size(); ++seat) {
            const SeatRecord& result = record.seats.at(seat);
            const std::size_t entry = scheduled.entries[seat];
            row += seat_cells(entry, result);
            // The standings already give each entry's first error.
            const Standing& standing = *std::ranges::find(standings_, entry, &Standing::entry);
            if (result.has_failed() && result.error != standing.first_error)
                errors += error_row(result.error);
        }
        return fmt::format("{}{}<td class=\"left\">{}</td></tr>\n{}", row, figure_cells(record),
                           replay_links(game, record), errors);
    }

    std::string games_caption() const {
        std::string caption = "No replays were kept.";
        const auto recorded = std::ranges::find_if(records_, [](const auto& game) {
            return !game.second.replay_bytes.empty() && game.second.replay_bytes.front() > 0;
        });
        if (recorded != records_.end())
            caption = fmt::format(
                "To watch one, run <code>toroids replay {}</code> in this page's folder.",
                replay_path(recorded->first, 0));
        if (records_.size() > max_listed_games)
            caption += fmt::format(" These are the first {} games.", max_listed_games);
        return caption;
    }

    std::string games_section() const {
        std::string table = R"(<table class="games"><tr><th>Game</th><th>Seed</th>)";
        table += def_.is_duel() ? R"(<th class="left">First seat</th><th class="left">Second seat)"
                                  "</th><th>Time</th><th>Decided by</th>"
                                : R"(<th class="left">Entry</th><th class="left">Result</th>)"
                                  "<th>Time</th><th>Score</th>";
        if (def_.kind == LevelKind::Expedition) table += "<th>Sectors</th>";
        table += "<th class=\"left\">Replay</th></tr>\n";
        for (const auto& [game, record] : records_) {
            if (game < max_listed_games) table += game_row(game, record);
        }
        return section_html("Games", games_caption(), table + "</table>\n");
    }

    const TournamentDef& def_;
    const GameRecords& records_;
    const std::vector<Standing>& standings_;
    Schedule schedule_{def_};
    std::vector<RankingMeasure> measures_ = measures_of(def_.kind);
    std::vector<std::string> labels_ = entry_labels(def_);
};

}  // namespace

std::string results_page(const TournamentDef& def, const GameRecords& records,
                         const std::vector<Standing>& standings) {
    return PageWriter(def, records, standings).page();
}

}  // namespace toroids::tournament
