// Shows the run's figures and its build.
#include "client/screens/expedition/run_pause_screen.hpp"

#include "client/render/hud/hud.hpp"
#include "client/screens/exit_screen.hpp"
#include "client/screens/expedition/run_status.hpp"
#include "client/screens/main_menu/title_screen.hpp"
#include "client/screens/options/options_screen.hpp"
#include "view/palette.hpp"

namespace toroids {

Menu RunPauseScreen::menu() {
    const ExpeditionDef& def = context_.expedition.def();
    const SavedRun& saved = context_.expedition.saved();
    const Run& run = saved.run;
    Menu menu;
    add_status_bar(menu, def, run, labels_of(saved));
    menu.texts.push_back(
        {{menu_centre_x, 98},
         fmt::format("Score {}     Sectors {}     Time {}", with_digit_groups(run.score),
                     run.sectors_cleared, minutes_and_seconds(run.time)),
         {20, palette::gold, TextAlign::Centre}});
    menu.texts.push_back({{menu_centre_x, 138},
                          describe_run(def, saved.record()),
                          {15, palette::dim_text, TextAlign::Centre}});
    add_column_and_builds(menu, 190,
                          {back_choice("RESUME"),
                           {"OPTIONS", open_callback<OptionsScreen>(context_)},
                           {"SAVE AND LEAVE", [this] { show_title(context_); }},
                           {"QUIT", [this] { quit_game(context_); }}},
                          builds_of(def, run), def.assets.upgrades, build_page_);
    spread_column_for_touch(menu, context_, hull_notes_top - 24);
    add_hull_notes(menu, def, run);
    if (!menu.has_columns)
        menu.texts.push_back({{menu_centre_x, 720},
                              "You hold no upgrades yet.",
                              {17, palette::dim_text, TextAlign::Centre}});
    return menu;
}

}  // namespace toroids
