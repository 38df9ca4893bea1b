#include "client/input/ui_input.hpp"

namespace toroids {
namespace {

using Kind = UiInput::Kind;

}  // namespace

std::optional<UiInput> to_ui_input(const SDL_Keysym& key) {
    const SDL_Scancode code = key.scancode;
    const auto digit_after = [&](SDL_Scancode one) {
        return UiInput{Kind::Character,
                       std::string_view("1234567890")[index_of(code) - index_of(one)]};
    };
    if (code >= SDL_SCANCODE_1 && code <= SDL_SCANCODE_0) return digit_after(SDL_SCANCODE_1);
    switch (code) {
        case SDL_SCANCODE_W:
        case SDL_SCANCODE_UP: return UiInput{Kind::Up};
        case SDL_SCANCODE_S:
        case SDL_SCANCODE_DOWN: return UiInput{Kind::Down};
        case SDL_SCANCODE_A:
        case SDL_SCANCODE_LEFT: return UiInput{Kind::Left};
        case SDL_SCANCODE_D:
        case SDL_SCANCODE_RIGHT: return UiInput{Kind::Right};
        case SDL_SCANCODE_RETURN:
        case SDL_SCANCODE_KP_ENTER: return UiInput{Kind::Confirm};
        case SDL_SCANCODE_ESCAPE:
        case SDL_SCANCODE_P: return UiInput{Kind::Pause};
        case SDL_SCANCODE_BACKSPACE:
        case SDL_SCANCODE_DELETE: return UiInput{Kind::Erase};
        case SDL_SCANCODE_F1: return UiInput{Kind::Overlays};
        case SDL_SCANCODE_F2: return UiInput{Kind::Lab};
        case SDL_SCANCODE_F3: return UiInput{Kind::Inspect};
        case SDL_SCANCODE_F5:
        case SDL_SCANCODE_F6: return UiInput{Kind::Editor};
        case SDL_SCANCODE_F11: return UiInput{Kind::FullScreen};
        case SDL_SCANCODE_MINUS: return UiInput{Kind::Character, '-'};
        case SDL_SCANCODE_GRAVE: return UiInput{Kind::Character, '`'};
        case SDL_SCANCODE_EQUALS: return UiInput{Kind::Character, '='};
        case SDL_SCANCODE_TAB:
            // Alt+Tab belongs to the desktop.
            if ((key.mod & KMOD_ALT) != 0) return std::nullopt;
            return UiInput{Kind::ToggleAutopilot};
        default: return std::nullopt;
    }
}

std::optional<UiInput> to_ui_input(SDL_GameControllerButton button) {
    switch (button) {
        case SDL_CONTROLLER_BUTTON_DPAD_UP: return UiInput{Kind::Up};
        case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return UiInput{Kind::Down};
        case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return UiInput{Kind::Left};
        case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return UiInput{Kind::Right};
        case SDL_CONTROLLER_BUTTON_A: return UiInput{Kind::Confirm};
        case SDL_CONTROLLER_BUTTON_B: return UiInput{Kind::Back};
        case SDL_CONTROLLER_BUTTON_X: return UiInput{Kind::Erase};
        case SDL_CONTROLLER_BUTTON_START: return UiInput{Kind::Pause};
        case SDL_CONTROLLER_BUTTON_BACK: return UiInput{Kind::ToggleAutopilot};
        case SDL_CONTROLLER_BUTTON_LEFTSTICK: return UiInput{Kind::Inspect};
        case SDL_CONTROLLER_BUTTON_RIGHTSTICK: return UiInput{Kind::Overlays};
        default: return std::nullopt;
    }
}

}  // namespace toroids
