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
constexpr float ploy_row_pitch = 44;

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
    menu.blocks.push_back({{{44, bottom - 50}, {724, bottom - 6}},
                           {{"COUNTERED: it did not hit you, and you struck one of its ships. "
                             "Plain attacks (-) do not count.",
                             {13.5f, palette::dim_text}}}});
}

void add_fight_reward(MenuTextBlock& block, const FightReport& report) {
    auto& lines = block.paragraphs;
    lines.push_back({"REWARD", {14, palette::accent}});
    lines.push_back({effects_text(report.reward), {19, palette::gold}, 8});
    if (const FightSummary& summary = report.summary; summary.counter_credits > 0)
        lines.push_back({fmt::format("+{} credits for {} counter{}", summary.counter_credits,
                                     summary.counters, summary.counters > 1 ? "s" : ""),
                         {16, palette::gold},
                         2});
    for (const std::string& line : report.earned) lines.push_back({line, {16, palette::exit}, 8});
}

std::string describe_labels(const RunLabels& labels) {
    std::string text = labels.is_daily ? "This is the daily run. " : "";
    if (labels.is_assisted)
        text += "This run is assisted, so it earns no medals, unlocks or ranks. ";
    if (!labels.mods.empty()) text += fmt::format("This run has the {}. ", labels.mods);
    if (labels.is_autopilot_choosing) text += "The autopilot will go on by itself.";
    return text;
}

// A run that is over has no use for a reward, and its ending lists what it earned.
void add_fight_results(Menu& menu, const FightReport& report, bool is_run_over,
                       std::span<const PloyStatistics::PloyTally> tried, float bottom) {
    const ai::Box area{{756, ploy_table_top}, {1256, bottom}};
    add_panel(menu, area, palette::gold);
    MenuTextBlock block{inset(area, {22, 22})};
    const auto add = [&](std::string text, float height, Colour colour, float gap = 0) {
        block.paragraphs.push_back({std::move(text), {height, colour}, gap});
    };
    if (!is_run_over) add_fight_reward(block, report);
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
    const ExpeditionTracker& expedition = context_.expedition;
    const Run& run = expedition.run();
    const char* const success = run.is_over() ? "LAST BOSS DESTROYED" : "SECTOR CLEARED";
    const char* const failure = run.is_over() ? "GAME OVER" : "SECTOR FAILED";
    Menu menu{.heading = report.summary.is_cleared ? success : failure,
              .colour = report.summary.is_cleared ? palette::accent : palette::danger};
    menu.texts.push_back({{menu_centre_x, 116},
                          fmt::format("{}     Score {}     Time {}     Ships lost {}",
                                      report.sector, with_digit_groups(report.score),
                                      minutes_and_seconds(report.time), report.ships_lost),
                          {20, palette::text, TextAlign::Centre}});
    constexpr std::size_t max_rows = 8;
    auto tried = report.ploys.ranked(report.content->assets.ploys);
    tried.resize(std::min(tried.size(), max_rows));
    // The panels are as tall as the longer of them needs.
    const std::size_t rows =
        std::min(max_rows, std::max(tried.size(), 4 + 2 * report.earned.size()));
    const float bottom = ploy_table_top + 64 + ploy_row_pitch * static_cast<float>(rows + 2);
    add_ploy_table(menu, report, tried, bottom);
    add_fight_results(menu, report, run.is_over(), tried, bottom);
    add_row(menu, bottom + 18, {back_choice("CONTINUE")});
    menu.texts.push_back(
        {{menu_centre_x, bottom + 82},
         describe_labels(labels_of(expedition.saved(), expedition.is_all_autopilot())),
         {14, palette::flame, TextAlign::Centre},
         1232,
         2});
    return menu;
}

void SectorDebriefScreen::tick(const PlayerInputs& inputs) {
    constexpr Ticks watching_time{4 * ticks_per_second};
    InterruptingMenuScreen::tick(inputs);
    if (context_.expedition.is_all_autopilot() && age() >= watching_time) go_back();
}

void SectorDebriefScreen::go_back() { show_expedition(context_); }

}  // namespace toroids
