// Keeps presses that were meant for the ship from choosing menu items.
#include "client/screens/play/interrupting_menu_screen.hpp"

#include "client/screens/touch/touch_buttons.hpp"

namespace toroids {

void InterruptingMenuScreen::handle(const UiInput& input) {
    if (input.kind == UiInput::Kind::Lab) {
        play_.open_lab();
    } else {
        MenuScreen::handle(input);
    }
}

MenuScreen::TouchBar InterruptingMenuScreen::touch_bar() {
    return {"", {touch_button("LAB", UiInput::Kind::Lab)}};
}

void InterruptingMenuScreen::navigate(const UiInput& input) {
    using Kind = UiInput::Kind;
    const bool is_fire_button = input.kind == Kind::Click || input.kind == Kind::Tap ||
                                (input.kind == Kind::Confirm && input.seat);
    if (is_fire_button && !accepts_choice()) last_early_press_ = age();
    if (input.kind != Kind::Back) MenuScreen::navigate(input);
}

bool InterruptingMenuScreen::accepts_choice() const {
    constexpr Ticks quiet_time{24};
    return age() - last_early_press_ >= quiet_time;
}

}  // namespace toroids
