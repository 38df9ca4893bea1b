// Shows the level's hint, the players' upgrades and the controls while the match is paused.
#include "client/screens/play/pause_screen.hpp"

#include "client/screens/exit_screen.hpp"
#include "client/screens/expedition/run_status.hpp"
#include "client/screens/options/options_screen.hpp"
#include "client/screens/play/build_list.hpp"
#include "client/screens/shared/common_input.hpp"
#include "client/screens/touch/touch_buttons.hpp"
#include "view/palette.hpp"

namespace toroids {

Menu PauseScreen::menu() {
    const GameContent& content = *session().match().content;
    const auto& players = session().match().world.players;
    Menu menu{.heading = "PAUSED"};
    // A fight of an Expedition is paused before its first tick if it has been resumed or reloaded.
    const bool starts_again =
        context_.runs.is_expedition_fight() && session().match().world.now == Ticks{};
    menu.texts.push_back(
        {{menu_centre_x, 116},
         starts_again
             ? content.level.name + ": the fight starts again, with the ships that you had left"
             : fmt::format("{}, seed {}", content.level.name, context_.runs.run().seed),
         {17, starts_again ? palette::gold : palette::text, TextAlign::Centre}});
    menu.texts.push_back({{menu_centre_x, 152},
                          content.level.hint,
                          {15, palette::dim_text, TextAlign::Centre},
                          1100,
                          2});
    MenuChoices choices{back_choice("RESUME")};
    if (!context_.runs.is_expedition_fight())
        choices.emplace_back("RESTART", [this] { play_.restart(); });
    choices.emplace_back("OPTIONS", open_callback<OptionsScreen>(context_));
    choices.emplace_back(play_.level_exit().label, play_.level_exit().leave);
    choices.emplace_back("QUIT", [this] { quit_game(context_); });
    SeatBuilds builds(players.size());
    std::ranges::transform(players, builds.begin(), &PlayerState::upgrades);
    add_column_and_builds(menu, 204, choices, builds, content.assets.upgrades, build_page_);
    spread_column_for_touch(
        menu, context_, context_.runs.is_expedition_fight() ? hull_notes_top - 24 : bottom_row_top);
    if (context_.runs.is_expedition_fight())
        add_hull_notes(menu, context_.expedition.def(), context_.expedition.run());
    add_controls(menu, context_, session().has_two_players());
    return menu;
}

MenuScreen::TouchBar PauseScreen::touch_bar() {
    TouchBar bar{"RESUME", {touch_button("LAB", UiInput::Kind::Lab)}};
    if (const auto& pilots = session().match().pilots; !pilots.empty())
        bar.others.push_back(
            touch_button("AUTOPILOT", UiInput::Kind::ToggleAutopilot, pilots.front().has_value()));
    return bar;
}

void PauseScreen::handle(const UiInput& input) {
    using Kind = UiInput::Kind;
    switch (input.kind) {
        case Kind::ToggleAutopilot: play_.toggle_autopilot(input); break;
        case Kind::Character: press_overlay_key(context_, input.character); break;
        case Kind::Lab: play_.open_lab(true); break;
        default: MenuScreen::handle(input);
    }
}

SoundtrackState PauseScreen::soundtrack() const {
    SoundtrackState track = MenuScreen::soundtrack();
    track.intensity.reset();
    return track;
}

}  // namespace toroids
