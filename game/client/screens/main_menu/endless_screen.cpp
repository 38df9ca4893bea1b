// Shows the score to beat and the seed of the endless mode.
#include "client/screens/main_menu/endless_screen.hpp"

#include "client/render/hud/hud.hpp"
#include "client/screens/main_menu/scores_screen.hpp"
#include "client/screens/main_menu/seed_screen.hpp"
#include "client/screens/play/play_screen.hpp"
#include "view/palette.hpp"

namespace toroids {

Menu EndlessScreen::menu() {
    const GameConfig& config = context_.config;
    const HighScoreTable table = mode_of(HighScoreTable::Endless).table_for(config.settings);
    const auto best = context_.store.scores().top_ten(table, ScoreRanking::People);
    Menu menu{.heading = "ENDLESS"};
    menu.texts.push_back(
        {{menu_centre_x, 130}, config.endless->level.hint, {19, palette::text, TextAlign::Centre}});
    if (!best.empty())
        menu.texts.push_back({{menu_centre_x, 180},
                              fmt::format("To beat: {}, in wave {}",
                                          with_digit_groups(best[0].score), best[0].reached),
                              {19, palette::gold, TextAlign::Centre}});
    add_column(menu, 290,
               {{"START", play_callback(context_, config.endless)},
                {fmt::format("SEED: {}", context_.runs.chosen_seed()),
                 open_callback<SeedScreen>(context_)},
                {"NEW SEED", [this] { context_.runs.choose_random_seed(); }},
                {"HIGH SCORES", open_callback<ScoresScreen>(context_, table)},
                back_choice()});
    menu.items[1].help =
        "Give a friend your seed, and you both get the same start and the same upgrades to choose "
        "from.";
    return menu;
}

}  // namespace toroids
