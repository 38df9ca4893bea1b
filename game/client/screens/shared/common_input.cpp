// Classifies input, and switches the AI overlays.
#include "client/screens/shared/common_input.hpp"

#include "client/screens/shared/match_drawing.hpp"

namespace toroids {

bool is_navigation(const UiInput& input) {
    using Kind = UiInput::Kind;
    constexpr std::array kinds{Kind::Up,      Kind::Down, Kind::Left, Kind::Right,
                               Kind::Confirm, Kind::Back, Kind::Erase};
    return input.has_pixel() || std::ranges::count(kinds, input.kind) > 0;
}

void toggle_overlays(ClientContext& context) {
    context.config.overlays.shown = !context.config.overlays.shown;
    context.view.inspected_ship.reset();
    context.view.show_legend_help();
}

void press_overlay_key(ClientContext& context, char key) {
    context.config.overlays.press(key);
    context.view.show_legend_help();
}

void pick_inspected_ship(ClientContext& context, const UiInput& input) {
    using Kind = UiInput::Kind;
    constexpr float pointer_reach = 24;  // UI units
    constexpr float finger_reach = 24;   // points
    const MatchSession& session = context.screens.top().session();
    std::optional<std::uint32_t>& inspected = context.view.inspected_ship;
    if (input.kind == Kind::Inspect) {
        context.config.overlays.shown = true;
        inspected = next_ship_to_inspect(session.match(), session.frame(), inspected);
    }
    if (!context.config.overlays.shown || !input.has_pixel()) return;
    const bool is_tap = input.kind == Kind::Tap;
    const TouchLayout touch = context.screens.top().touch_layout();
    const float reach =
        is_tap ? finger_reach * touch.point : pointer_reach * ui_viewport(context).scale;
    const ArenaProjection projection = arena_projection(context);
    const auto ship = ship_to_inspect_near(session.match(),
                                           projection.to_world(session.frame().space, input.pixel),
                                           reach / projection.viewport.scale);
    // While the sticks are out, a tap on empty space is a shot.
    if (ship || input.kind == Kind::Click || (is_tap && !touch.has_sticks)) inspected = ship;
}

}  // namespace toroids
