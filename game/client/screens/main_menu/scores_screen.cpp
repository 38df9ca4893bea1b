// Lays out one high-score table.
#include "client/screens/main_menu/scores_screen.hpp"

#include "client/render/hud/hud.hpp"
#include "client/screens/playback/replay_screen.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

std::vector<std::string> score_tab_names() {
    std::vector<std::string> names(score_table_names.size());
    for (const GameModeDef& mode : game_modes()) {
        names.at(index_of(mode.solo_table)) = mode.title;
        names.at(index_of(mode.coop_table)) = fmt::format("{} CO-OP", mode.title);
    }
    return names;
}

void add_score_row(Menu& menu, float top, const std::array<std::string, 6>& cells, Colour colour,
                   float height) {
    constexpr std::array right_edges{90.0f, 290.0f, 400.0f, 590.0f, 780.0f};
    for (std::size_t i = 0; i < right_edges.size(); ++i)
        menu.texts.push_back(
            {{right_edges.at(i), top}, cells.at(i), {height, colour, TextAlign::Right}, 185});
    menu.texts.push_back({{815, top}, cells.back(), {height, colour}, 424});
}

}  // namespace

ScoresScreen::ScoresScreen(ClientContext& context, HighScoreTable table)
    : MenuScreen(context), tab_(index_of(table)) {
    const ScoreEntry& latest = context.runs.run();
    if (context.store.scores().rank_of(table, latest.id)) ranking_ = latest.marks.ranking();
}

Menu ScoresScreen::menu() {
    constexpr std::array headings{"HIGH SCORES", "MODDED RUNS", "ASSISTED RUNS"};
    Menu menu{.heading = headings.at(index_of(ranking_))};
    add_tabs(menu, score_tab_names(), tab_);
    menu.items.back().help = "Choose a run to watch its replay.";
    add_runs(menu);
    MenuChoices choices{back_choice()};
    for (const ScoreRanking other : score_rankings) {
        if (other != ranking_)
            choices.emplace_back(headings.at(index_of(other)), [this, other] { ranking_ = other; });
    }
    if (const auto last = context_.store.replays().last())
        choices.emplace_back("LAST GAME", watch_callback({*last}));
    add_row(menu, bottom_row_top, choices);
    return menu;
}

void ScoresScreen::add_runs(Menu& menu) {
    const auto table = static_cast<HighScoreTable>(tab_);
    const GameModeDef& mode = mode_of(table);
    const HighScores& scores = context_.store.scores();
    const std::span<const ScoreEntry> runs = scores.top_ten(table, ranking_);
    if (runs.empty()) {
        menu.texts.push_back(
            {{menu_centre_x, 380}, "Nothing yet.", {19, palette::dim_text, TextAlign::Centre}});
        if (ranking_ != ScoreRanking::People || !scores.tables.at(tab_).empty())
            menu.texts.push_back(
                {{menu_centre_x, 425},
                 "Modded runs rank apart, and so do those that the autopilot or the lab assisted.",
                 {15, palette::dim_text, TextAlign::Centre}});
        return;
    }
    add_score_row(menu, 192,
                  {"", "SCORE", std::string(mode.progress_heading),
                   mode.has_chosen_seed ? "SEED" : "", "DATE", "DIFFICULTY"},
                  palette::dim_text, 13.5f);
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const ScoreEntry& run = runs[i];
        add_score_row(
            menu, 230 + 42 * static_cast<float>(i),
            {std::to_string(i + 1), with_digit_groups(run.score), std::to_string(run.reached),
             mode.has_chosen_seed ? std::to_string(run.seed) : "", run.date,
             describe_conditions(run.difficulty, run.marks)},
            run.id == context_.runs.run().id ? palette::gold : palette::text, 16);
        // A row may be too narrow for all the mods, so the help names them.
        const auto parts = context_.store.replays().parts_of(run.id);
        std::string help = run.marks.mods.empty()
                               ? ""
                               : fmt::format("Played with the {}. ", describe_mods(run.marks));
        if (!parts.empty()) help += "Choose it to watch its replay.";
        if (!help.empty())
            menu.items.push_back({MenuItem::MenuItemStyle::Frame,
                                  box_at({30, 219 + 42 * static_cast<float>(i)}, {1220, 38}),
                                  std::to_string(i + 1),
                                  parts.empty() ? MenuCallback() : watch_callback(parts), help});
    }
}

MenuCallback ScoresScreen::watch_callback(std::vector<std::filesystem::path> files) {
    return [this, parts = std::move(files)] { watch_replays(context_, parts); };
}

}  // namespace toroids
