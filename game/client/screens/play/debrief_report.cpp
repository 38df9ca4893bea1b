// Lays out the debrief's summary and its two columns.
#include "client/screens/play/debrief_report.hpp"

#include "client/render/hud/hud.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/modes/scoring.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float report_left_x = 50;
constexpr float report_right_x = 690;
constexpr float report_width = 540;  // The width of each column.
constexpr float report_top = 226;

void add_heading(Menu& menu, Vec2 at, std::string text) {
    menu.texts.push_back({at, std::move(text), {15, palette::accent}, report_width});
    menu.rectangles.push_back({box_at(at + Vec2{0, 26}, {report_width, 2}), palette::accent, 0.3f});
}

void add_note(Menu& menu, float y, std::string title, std::string detail) {
    menu.texts.push_back(
        {{report_right_x, y}, std::move(title), {17, palette::white}, report_width});
    menu.texts.push_back(
        {{report_right_x, y + 30}, std::move(detail), {15, palette::dim_text}, report_width, 2});
}

std::string describe_hits(int count) {
    return fmt::format("{} hit{}", count, count == 1 ? "" : "s");
}

void add_summary(Menu& menu, const ClientContext& context) {
    constexpr std::array ranking_phrases{"in the top ten", "of modded runs", "of assisted runs"};
    const RunTracker& runs = context.runs;
    const World& world = runs.session().match().world;
    const PlayerState all = player_totals(world);
    const int seconds = (world.now - *runs.session().time_since_end()).count / ticks_per_second;
    std::string score = "Score " + with_digit_groups(all.score);
    if (world.players.size() > 1)
        score += fmt::format(" ({} + {})", with_digit_groups(world.players[0].score),
                             with_digit_groups(world.players[1].score));
    if (const auto table = runs.score_table()) {
        if (runs.run().score > all.score)
            score += "     Run " + with_digit_groups(runs.run().score);
        if (const auto place = context.store.scores().rank_of(*table, runs.run().id))
            score += fmt::format("     Number {} {}", *place,
                                 ranking_phrases.at(index_of(runs.run().marks.ranking())));
    }
    const bool is_endless = !runs.session().match().content->level.objective.can_be_won();
    const std::string endless =
        fmt::format("Wave {}     Seed {}     ", world.progress.waves_started, runs.run().seed);
    menu.texts.push_back({{menu_centre_x, 116}, score, {20, palette::gold, TextAlign::Centre}});
    menu.texts.push_back(
        {{menu_centre_x, 160},
         fmt::format("{}Time {}:{:02}     Accuracy {}%     {}", is_endless ? endless : "",
                     seconds / 60, seconds % 60, 100 * all.hits / std::max(1, all.shots),
                     describe_conditions(world.difficulty, runs.run().marks)),
         {15, palette::dim_text, TextAlign::Centre}});
}

void add_ploys_tried(Menu& menu, const PloyStatistics& statistics, const EnemyPloys& ploys) {
    constexpr std::size_t max_rows = 8;
    add_heading(menu, {report_left_x, report_top}, "WHAT THEY TRIED");
    float y = report_top;
    const auto row = [&](std::string title, std::string tries, std::string landed,
                         const TextStyle& style) {
        menu.texts.push_back({{report_left_x, y}, std::move(title), style, 330});
        menu.texts.push_back({{report_left_x + 430, y},
                              std::move(tries),
                              {style.height, style.colour, TextAlign::Right}});
        menu.texts.push_back({{report_left_x + report_width, y},
                              std::move(landed),
                              {style.height, style.colour, TextAlign::Right}});
        y += 40;
    };
    row("", "TIMES", "HITS", {13.5f, palette::dim_text});
    y += 8;
    const std::vector<PloyStatistics::PloyTally> tried = statistics.ranked(ploys);
    if (tried.empty()) row("Nothing, this time", "", "", {17, palette::text});
    for (const PloyStatistics::PloyTally& tally :
         std::span(tried).first(std::min(tried.size(), max_rows)))
        row(ploys[tally.ploy].title, std::to_string(tally.tries), std::to_string(tally.hits),
            {17, tally.hits > 0 ? palette::flame : palette::text});
    if (statistics.accidental_hits() > 0)
        row("Rocks and mishaps", "", std::to_string(statistics.accidental_hits()),
            {17, palette::dim_text});
}

void add_best_ploy(Menu& menu, const PloyStatistics& statistics, const EnemyPloys& ploys) {
    const std::vector<PloyStatistics::PloyTally> tried = statistics.ranked(ploys);
    const int best_hits = tried.empty() ? 0 : tried.front().hits;
    add_heading(menu, {report_right_x, report_top}, "WHAT WORKED ON YOU");
    if (statistics.accidental_hits() > best_hits) {
        add_note(menu, report_top + 48,
                 "Rocks and mishaps: " + describe_hits(statistics.accidental_hits()),
                 "A nudge is free. It is speed that hurts.");
    } else if (best_hits > 0) {
        const EnemyPloy& ploy = ploys[tried.front().ploy];
        add_note(menu, report_top + 48, ploy.title + ": " + describe_hits(best_hits), ploy.counter);
    } else {
        add_note(menu, report_top + 48, "Nothing", "Not a scratch.");
    }
}

void add_upcoming_ploys(Menu& menu, const ClientContext& context, const GameContent& next) {
    const MatchSession& session = context.runs.session();
    const Match& match = session.match();
    float y = report_top + 168;
    add_heading(menu, {report_right_x, y}, "WHAT THEY WILL TRY NEXT");
    y += 48;
    auto coming = session.ploy_statistics().upcoming(next, context.config.settings.difficulty);
    if (const auto best = best_tactic(match.world); best && &next == context.runs.level().get()) {
        std::string name = next.level.tactics.name(*best);
        std::ranges::replace(name, '_', ' ');
        add_note(menu, y, "The director's favourite: " + name,
                 "It did best against you. Fly the same way, and it will be again.");
        y += 98;
        coming.resize(std::min<std::size_t>(coming.size(), 1));
    } else if (coming.empty()) {
        add_note(menu, y, "Nothing", "There are only rocks.");
    }
    for (const PloyStatistics::PloyTally& tally : coming) {
        const EnemyPloy& ploy = next.assets.ploys[tally.ploy];
        const bool is_advised_above =
            tally.hits > 0 && tally.hits >= session.ploy_statistics().accidental_hits() &&
            tally.ploy == session.ploy_statistics().ranked(next.assets.ploys).front().ploy;
        add_note(menu, y, ploy.title + (tally.tries > 0 ? ", again" : ""),
                 is_advised_above ? "It worked, and they know it." : ploy.counter);
        y += 98;
    }
}

}  // namespace

void add_debrief_report(Menu& menu, const ClientContext& context, const GameContent& next) {
    const MatchSession& session = context.runs.session();
    const EnemyPloys& ploys = session.match().content->assets.ploys;
    add_summary(menu, context);
    add_ploys_tried(menu, session.ploy_statistics(), ploys);
    add_best_ploy(menu, session.ploy_statistics(), ploys);
    add_upcoming_ploys(menu, context, next);
}

}  // namespace toroids
