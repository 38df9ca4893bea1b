// What the shell shows.
#include "client/screens/game_client.hpp"
#include "client/screens/menu_painter.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

// As a lesson is to name them.
PerControl<std::string> names_of_controls(const ControlScheme& scheme, bool on_controller) {
    const BindingLayout own = scheme.two_people ? BindingLayout::First : BindingLayout::Solo;
    PerControl<std::string> names = scheme.bindings.labels(
        on_controller && !scheme.two_people ? BindingLayout::Controller : own);
    const auto name = [&](Control control) -> std::string& { return names.at(index_of(control)); };
    if (scheme.two_people) {
        const auto second = scheme.bindings.labels(on_controller ? BindingLayout::Controller
                                                                 : BindingLayout::Second);
        for (std::size_t i = 0; i < names.size(); ++i) names.at(i) += " (P2: " + second.at(i) + ")";
    } else if (on_controller) {
        name(Control::Thrust) = scheme.twin_stick ? "the left stick" : "the right trigger";
    } else if (scheme.mouse_aim) {
        name(Control::Left) = "the keys,";
        name(Control::Right) = "aim with the mouse";
        name(Control::Thrust) = "any of those keys";
        name(Control::Fire) += " or the left button";
        name(Control::Shield) += " or the right button";
    }
    return names;
}

}  // namespace

SceneOptions GameClient::scene_options(float lag) const {
    return {.lag = is_stopped() ? 0 : lag,
            .captions = settings().captions,
            .quality = surround.quality,
            .text_size = settings().text_factor(),
            .keys = names_of_controls(scheme(), surround.on_controller)};
}

void GameClient::draw(Canvas& canvas, float lag) const {
    if (screen() == Screen::Lab) {
        // The lab's panels take the place of the HUD, and show any notice.
        SceneOptions options = scene_options(lag);
        options.hud = options.banner = false;
        options.lens = study_.lens;
        session().draw(canvas, options);
        return;
    }
    const Painter page = screen() == Screen::Replay ? projector().draw(canvas, scene_options(lag))
                                                    : draw_game(canvas, lag);
    if (const std::string text = notice(); !text.empty())
        draw_notice(page, text, screen() == Screen::Replay ? ReplayPlayer::strip_height : 0);
}

Painter GameClient::draw_game(Canvas& canvas, float lag) const {
    const OverlaySwitches& overlays = programme_.overlays;
    const Screen shown = screen();
    const bool playing = shown == Screen::Playing;
    // Overlays are for reading, so under them these two menus shrink to one line.
    const bool studying = overlays.shown && (shown == Screen::Paused || shown == Screen::Title);
    const bool is_bare = playing || studying;
    const float dimmed = shown == Screen::Title ? 0.45f : 0.12f;

    SceneOptions options = scene_options(lag);
    options.brightness = is_bare ? 1 : dimmed;
    options.hud = is_bare && !career_.is_demo();
    options.banner = playing;
    options.captions = options.captions && is_bare;
    if (overlays.shown && is_bare)
        options.legend = OverlayLegend{overlays.chosen, legend_time_left_ > Ticks{}};
    const Painter page = session().draw(canvas, options);

    const float time = to_seconds(since_start_) - lag;
    if (studying) {
        draw_menu_strip(page, menu(), selected());
    } else if (!playing && shown != Screen::Closed) {
        draw_menu(page, menu(), selected(), to_seconds(pages_.back().age), time);
    }
    if (time < curtain_seconds) {
        const Painter pixels{&canvas, {.units = canvas.pixels()}, DrawLayer::Curtain};
        pixels.box({}, pixels.size(), palette::panel,
                   0.9f * (1 - std::max(0.0f, time) / curtain_seconds));
    }
    return page;
}

std::string GameClient::caption() const {
    static constexpr std::array notes{"",           "",        " (levels)", " (your levels)",
                                      " (endless)", " (seed)", " (scores)", " (gallery)",
                                      " (options)", " (keys)", " (paused)", " (upgrade)",
                                      " (debrief)", " (lab)",  " (replay)", ""};
    static_assert(notes.size() == index_of(Screen::Closed) + 1);
    std::string level = career_.is_demo() ? "" : " - " + session().match().content->level.name;
    if (screening_) level = " - " + projector().frame().hud.level;
    return "Toroids" + level + notes.at(index_of(screen()));
}

}  // namespace toroids
