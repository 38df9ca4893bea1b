// The title screen's menu.
#include "client/screens/main_menu/title_screen.hpp"

#include "client/screens/exit_screen.hpp"
#include "client/screens/expedition/hangar_screen.hpp"
#include "client/screens/expedition/run_screen.hpp"
#include "client/screens/main_menu/duel_screen.hpp"
#include "client/screens/main_menu/gallery_screen.hpp"
#include "client/screens/main_menu/scores_screen.hpp"
#include "client/screens/options/options_screen.hpp"
#include "client/screens/playback/lab_screen.hpp"
#include "client/screens/shared/common_input.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

// Adds a setting that looks like the other items of a column.
void add_inline_setting(Menu& menu, ClientContext& context, std::string_view key) {
    MenuItem item = setting_item(context, setting_named(key));
    item.style = MenuItem::MenuItemStyle::Text;
    item.label = to_upper_case(item.label);
    item.help.clear();
    menu.items.push_back(std::move(item));
}

}  // namespace

Menu TitleScreen::menu() {
    const Settings& settings = context_.config.settings;
    Menu menu{.heading = "TOROIDS", .has_logo = true};
    menu.texts.push_back({{menu_centre_x, 246},
                          "The world wraps. They know it.",
                          {19, palette::text, TextAlign::Centre}});
    constexpr float top = 292;
    constexpr float bottom = 700;
    if (context_.store.expedition() != nullptr)
        add_column(menu, top, {{"CONTINUE EXPEDITION", [this] { resume_expedition(context_); }}});
    add_column(menu, top, {{"EXPEDITION", [this] { open_hangar(context_); }}});
    for (const GameModeDef& mode : game_modes())
        add_column(menu, top, mode.title_choices(context_));
    add_column(menu, top, {{"DUEL", open_callback<DuelScreen>(context_)}});
    add_inline_setting(menu, context_, "players");
    add_inline_setting(menu, context_, "difficulty");
    add_column(menu, top,
               {{"GALLERY", open_callback<GalleryScreen>(context_)},
                {"HIGH SCORES",
                 open_callback<ScoresScreen>(context_, game_modes().front().table_for(settings))},
                {"OPTIONS", open_callback<OptionsScreen>(context_)},
                {"QUIT", [this] { quit_game(context_); }}});
    fit_column(menu, top, bottom);
    add_controls(menu, context_, settings.players == CoopMode::TwoPlayers);
    return menu;
}

void TitleScreen::handle(const UiInput& input) {
    if (input.kind == UiInput::Kind::Lab) {
        context_.screens.open<LabScreen>(context_);
    } else if (input.kind == UiInput::Kind::Character) {
        press_overlay_key(context_, input.character);
    } else {
        MenuScreen::handle(input);
    }
}

void start_menu_demo(ClientContext& context) {
    context.runs.start_demo();
    context.lab = {};
    context.view.start_fade_in();
}

void show_title(ClientContext& context) {
    start_menu_demo(context);
    context.screens.close_all();
    context.screens.open<TitleScreen>(context);
}

}  // namespace toroids
