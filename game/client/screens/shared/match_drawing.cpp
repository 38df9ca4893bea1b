// Turns the shared state into options for the scene renderer.
#include "client/screens/shared/match_drawing.hpp"

#include "client/screens/menu/menu_painter.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

// The names by which a tutorial prompt refers to the controls.
PerShipControl<std::string> names_of_controls(const ControlScheme& scheme,
                                              const WindowInfo& window) {
    const bool on_controller = window.on_controller;
    const KeyBindingLayout layout =
        scheme.two_players ? KeyBindingLayout::First : KeyBindingLayout::Solo;
    PerShipControl<std::string> names = scheme.bindings.labels(
        on_controller && !scheme.two_players ? KeyBindingLayout::Controller : layout);
    const auto name = [&](ShipControl control) -> std::string& {
        return names.at(index_of(control));
    };
    if (window.touch)
        names = {"your left thumb,",
                 "aim with your right",
                 "a long drag on the left",
                 "a drag backwards",
                 "the right side",
                 "SHIELD",
                 "JUMP",
                 "CALL"};
    if (scheme.two_players) {
        const auto second = scheme.bindings.labels(on_controller ? KeyBindingLayout::Controller
                                                                 : KeyBindingLayout::Second);
        for (std::size_t i = 0; i < names.size(); ++i) names.at(i) += " (P2: " + second.at(i) + ")";
    } else if (on_controller && !window.touch) {
        name(ShipControl::Thrust) = scheme.twin_stick ? "the left stick" : "the right trigger";
    } else if (scheme.mouse_aim && !window.touch) {
        name(ShipControl::Left) = "the keys,";
        name(ShipControl::Right) = "aim with the mouse";
        name(ShipControl::Thrust) = "any of those keys";
        name(ShipControl::Fire) += " or the left button";
        name(ShipControl::Shield) += " or the right button";
    }
    return names;
}

std::optional<TouchControlsArea> touch_controls_area(const ClientContext& context) {
    if (!context.window.touch) return std::nullopt;
    const TouchLayout layout = context.screens.top().touch_layout();
    TouchControlsArea area{.text_area = layout.text_area};
    for (const TouchButton& button : layout.buttons) area.buttons.push_back(button.box);
    return area;
}

}  // namespace

SceneOptions scene_options(const ClientContext& context, float lag) {
    const Settings& settings = context.config.settings;
    return {.lag = lag,
            .captions = settings.captions,
            .quality = context.window.quality,
            .text_size = settings.text_factor(),
            .keys = names_of_controls(control_scheme(context), context.window),
            .touch = touch_controls_area(context)};
}

std::optional<Point> camera_centre(ClientContext& context, const Frame& frame, float lag) {
    if (context.config.settings.camera == CameraMode::Fixed) return std::nullopt;
    context.view.follow.follow(frame);
    return context.view.follow.centre(frame.space, lag);
}

ArenaProjection arena_projection(ClientContext& context) {
    const Frame& frame = context.screens.top().session().frame();
    return ArenaProjection::of(context.window.pixels, frame,
                               {.centre = camera_centre(context, frame, 0)});
}

Painter draw_match(ClientContext& context, Canvas& canvas, float lag,
                   const MatchDrawOptions& appearance) {
    const OverlaySwitches& overlays = context.config.overlays;
    const bool is_bright = !appearance.dimmed_to;
    SceneOptions options = scene_options(context, context.screens.is_match_paused() ? 0 : lag);
    options.brightness = appearance.dimmed_to.value_or(1);
    options.hud = is_bright && !context.runs.is_demo();
    options.banner = appearance.has_banner;
    options.captions = options.captions && is_bright;
    const MatchSession& session = context.screens.top().session();
    if (!context.runs.is_demo())
        options.centre = camera_centre(context, session.frame(), options.lag);
    if (options.touch && session.frame().spectator_view)
        options.keys.at(index_of(ShipControl::Fire)) = "Tap on the right";
    if (overlays.shown && is_bright) {
        options.legend = OverlayLegend{overlays.chosen, context.view.is_legend_help_shown(),
                                       context.window.on_controller, options.touch.has_value(),
                                       appearance.has_layer_buttons};
        options.side_panel = side_panel_of(session.match(), session.frame(), overlays.chosen,
                                           context.view.inspected_ship);
    }
    return session.draw(canvas, options);
}

void draw_fade_and_notice(const ClientContext& context, const Painter& ui, float lag) {
    const float time = context.view.seconds() - lag;
    if (time < MatchViewState::fade_in_seconds) {
        const Painter pixels{ui.canvas, {.units = ui.canvas->pixels()}, DrawLayer::Topmost};
        pixels.box({}, pixels.size(), palette::panel,
                   0.9f * (1 - std::max(0.0f, time) / MatchViewState::fade_in_seconds));
    }
    draw_screen_notice(context, ui, 0);
}

void draw_screen_notice(const ClientContext& context, Painter ui, float raised) {
    Screen& screen = context.screens.top();
    if (context.window.touch) {
        const float bottom = ui.viewport.to_pixels(ui.size() - Vec2{0, raised}).y;
        ui.viewport = ui.viewport.clipped_to(screen.touch_layout().text_area);
        raised = std::max(0.0f, ui.size().y - ui.viewport.to_units(Vec2{0, bottom}).y);
    }
    draw_notice(ui, screen.notice(), raised);
}

}  // namespace toroids
