// The title screen's menu.
#include "client/screens/main_menu/title_screen.hpp"

#include "client/screens/editor/editor_screen.hpp"
#include "client/screens/exit_screen.hpp"
#include "client/screens/expedition/hangar_screen.hpp"
#include "client/screens/expedition/run_screen.hpp"
#include "client/screens/main_menu/duel_screen.hpp"
#include "client/screens/main_menu/gallery_screen.hpp"
#include "client/screens/main_menu/scores_screen.hpp"
#include "client/screens/mods/mods_screen.hpp"
#include "client/screens/options/options_screen.hpp"
#include "client/screens/playback/lab_screen.hpp"
#include "client/screens/shared/common_input.hpp"
#include "client/screens/touch/touch_buttons.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

// Adds the ways to play, as a column that is centred between `top` and `bottom`.
void add_ways_to_play(Menu& menu, ClientContext& context, float top, float bottom) {
    if (context.store.expedition() != nullptr)
        add_column(menu, top,
                   {{"CONTINUE EXPEDITION", [&context] { resume_expedition(context); }}});
    add_column(menu, top, {{"EXPEDITION", [&context] { open_hangar(context); }}});
    for (const GameModeDef& mode : game_modes()) add_column(menu, top, mode.title_choices(context));
    add_column(menu, top, {{"DUEL", open_callback<DuelScreen>(context)}});
    const float pitch = context.window.touch ? touch_column_pitch : column_pitch;
    const float spare = bottom - top - pitch * static_cast<float>(menu.items.size());
    fit_column(menu, top + std::max(0.0f, spare / 2), bottom, pitch);
}

// Adds the settings that apply to every way to play, as smaller rows of the column. A finger needs
// more height, so on touch they are side by side.
void add_inline_settings(Menu& menu, ClientContext& context, float top) {
    const bool on_touch = context.window.touch.has_value();
    const Vec2 size = on_touch ? Vec2{560, touch_column_pitch} : Vec2{520, 28};
    Vec2 corner{menu_centre_x - (on_touch ? size.x : size.x / 2), top};
    for (const char* key : {"players", "difficulty"}) {
        MenuItem item = setting_item(context, setting_named(key));
        item.style = MenuItem::MenuItemStyle::Text;
        item.box = box_at(corner, size);
        item.label = to_upper_case(item.label);
        item.help.clear();
        menu.items.push_back(std::move(item));
        corner += on_touch ? Vec2{size.x, 0} : Vec2{0, size.y};
    }
}

}  // namespace

Menu TitleScreen::menu() {
    const Settings& settings = context_.config.settings;
    Menu menu{.heading = "TOROIDS", .has_logo = true};
    menu.texts.push_back({{menu_centre_x, 234},
                          "The world wraps. They know it.",
                          {19, palette::text, TextAlign::Centre}});
    const bool on_touch = context_.window.touch.has_value();
    add_ways_to_play(menu, context_, on_touch ? 262 : 292, on_touch ? 592 : 544);
    add_inline_settings(menu, context_, on_touch ? 592 : 560);
    add_row(menu, on_touch ? 654 : 642,
            {{"GALLERY", open_callback<GalleryScreen>(context_)},
             {"EDITOR", [this] { open_editor(context_); }},
             {"MODS", open_callback<ModsScreen>(context_)},
             {"HIGH SCORES",
              open_callback<ScoresScreen>(context_, game_modes().front().table_for(settings))},
             {"OPTIONS", open_callback<OptionsScreen>(context_)},
             {"QUIT", [this] { quit_game(context_); }}});
    add_controls(menu, context_, settings.players == CoopMode::TwoPlayers);
    return menu;
}

MenuScreen::TouchBar TitleScreen::touch_bar() {
    return {"", {touch_button("LAB", UiInput::Kind::Lab)}};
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
    context.expedition.leave();
    context.screens.close_all();
    context.screens.open<TitleScreen>(context);
}

}  // namespace toroids
