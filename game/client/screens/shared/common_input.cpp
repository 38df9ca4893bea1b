// Classifies input, and switches the AI overlays.
#include "client/screens/shared/common_input.hpp"

namespace toroids {

bool is_navigation(const UiInput& input) {
    using Kind = UiInput::Kind;
    constexpr std::array kinds{Kind::Up,   Kind::Down,  Kind::Left,  Kind::Right, Kind::Confirm,
                               Kind::Back, Kind::Erase, Kind::Hover, Kind::Click};
    return std::ranges::count(kinds, input.kind) > 0;
}

void toggle_overlays(ClientContext& context) {
    context.config.overlays.shown = !context.config.overlays.shown;
    context.view.show_legend_help();
}

void press_overlay_key(ClientContext& context, char key) {
    context.config.overlays.press(key);
    context.view.show_legend_help();
}

}  // namespace toroids
