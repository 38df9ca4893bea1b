// Lays out the report of a sector's fight.
#include "client/screens/expedition/sector_debrief_screen.hpp"

#include "client/render/arena/ship_renderer.hpp"
#include "client/render/hud/hud.hpp"
#include "client/screens/expedition/run_screen.hpp"
#include "client/screens/expedition/run_status.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float ploy_table_top = 164;
constexpr float ploy_row_pitch = 48;

void add_ploy_table(Menu& menu, const FightReport& report,
                    std::span<const PloyStatistics::PloyTally> tried, float bottom) {
    add_panel(menu, {{24, ploy_table_top}, {744, bottom}}, palette::accent);
    float y = ploy_table_top + 22;
    const auto row = [&](std::string title, const std::array<std::string, 3>& figures, float height,
                         Colour colour, Colour last_colour) {
        constexpr std::array right_edges{488.0f, 570.0f, 722.0f};
        menu.texts.push_back({{100, y}, std::move(title), {height, colour}, 320});
        for (std::size_t i = 0; i < figures.size(); ++i)
            menu.texts.push_back({{right_edges.at(i), y},
                                  figures.at(i),
                                  {height, i == 2 ? last_colour : colour, TextAlign::Right}});
        y += ploy_row_pitch;
    };
    row("WHAT THEY TRIED", {"TIMES", "HITS", "COUNTERED"}, 14, palette::accent, palette::accent);
    if (tried.empty()) row("Nothing, this time", {}, 17, palette::text, {});
    for (const PloyStatistics::PloyTally& tally : tried) {
        const EnemyPloy& ploy = report.content->assets.ploys[tally.ploy];
        if (!ploy.ships.empty())
            menu.pictures.emplace_back([content = report.content, ship = ploy.ships.front(), y](
                                           const Painter& painter, float /*time*/) {
                draw_ship_portrait(painter, content->assets, ship, {62, y + 8}, 20, degrees(-90));
            });
        row(ploy.title,
            {std::to_string(tally.tries), std::to_string(tally.hits),
             ploy.step ? std::to_string(tally.countered) : "-"},
            17, tally.hits > 0 ? palette::flame : palette::text,
            tally.countered > 0 ? palette::exit : palette::dim_text);
    }
    if (const int accidents = report.ploys.accidental_hits(); accidents > 0)
        row("Rocks and mishaps", {"", std::to_string(accidents), ""}, 17, palette::dim_text, {});
}

void add_fight_results(Menu& menu, const FightReport& report,
                       std::span<const PloyStatistics::PloyTally> tried, float bottom) {
    const ai::Box area{{756, ploy_table_top}, {1256, bottom}};
    add_panel(menu, area, palette::gold);
    MenuTextBlock block{inset(area, {22, 22})};
    const auto add = [&](std::string text, float height, Colour colour, float gap = 0) {
        block.paragraphs.push_back({std::move(text), {height, colour}, gap});
    };
    add("REWARD", 14, palette::accent);
    add(effects_text(report.reward), 19, palette::gold, 8);
    if (const FightSummary& summary = report.summary; summary.counter_credits > 0)
        add(fmt::format("+{} credits for {} counter{}", summary.counter_credits, summary.counters,
                        summary.counters > 1 ? "s" : ""),
            16, palette::gold, 2);
    for (const std::string& line : report.earned) add(line, 16, palette::exit, 8);
    add("WHAT WORKED ON YOU", 14, palette::accent, 28);
    const EnemyPloys& ploys = report.content->assets.ploys;
    if (!tried.empty() && tried.front().hits > 0) {
        add(ploys[tried.front().ploy].title, 17, palette::white, 8);
        add(ploys[tried.front().ploy].counter, 15, palette::dim_text);
    } else {
        add("Nothing that they tried.", 17, palette::white, 8);
    }
    menu.blocks.push_back(std::move(block));
}

}  // namespace

Menu SectorDebriefScreen::menu() {
    const FightReport& report = *context_.expedition.report();
    const bool is_lost = context_.expedition.run().phase == RunPhase::Lost;
    const char* const failure = is_lost ? "GAME OVER" : "SECTOR FAILED";
    Menu menu{.heading = report.summary.is_cleared ? "SECTOR CLEARED" : failure,
              .colour = report.summary.is_cleared ? palette::accent : palette::danger};
    menu.texts.push_back(
        {{menu_centre_x, 116},
         fmt::format("{}     Score {}     Time {}", report.sector, with_digit_groups(report.score),
                     minutes_and_seconds(report.time)),
         {20, palette::text, TextAlign::Centre}});
    constexpr std::size_t max_rows = 8;
    auto tried = report.ploys.ranked(report.content->assets.ploys);
    tried.resize(std::min(tried.size(), max_rows));
    // The panels are as tall as the longer of them needs.
    const std::size_t rows =
        std::min(max_rows, std::max(tried.size(), 4 + 2 * report.earned.size()));
    const float bottom = ploy_table_top + 20 + ploy_row_pitch * static_cast<float>(rows + 2);
    add_ploy_table(menu, report, tried, bottom);
    add_fight_results(menu, report, tried, bottom);
    add_row(menu, bottom + 26, {back_choice("CONTINUE")});
    return menu;
}

void SectorDebriefScreen::tick(const PlayerInputs& inputs) {
    constexpr Ticks watching_time{4 * ticks_per_second};
    InterruptingMenuScreen::tick(inputs);
    if (context_.expedition.is_all_autopilot() && age() >= watching_time) go_back();
}

void SectorDebriefScreen::go_back() { show_expedition(context_); }

}  // namespace toroids
