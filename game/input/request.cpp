#include "input/request.hpp"

namespace toroids {
namespace {

using Kind = Request::Kind;

}  // namespace

std::optional<Request> request_of(const SDL_Keysym& key) {
    const SDL_Scancode code = key.scancode;
    const auto digit_after = [&](SDL_Scancode one) {
        return Request{Kind::Character,
                       std::string_view("1234567890")[index_of(code) - index_of(one)]};
    };
    if (code >= SDL_SCANCODE_1 && code <= SDL_SCANCODE_0) return digit_after(SDL_SCANCODE_1);
    switch (code) {
        case SDL_SCANCODE_W:
        case SDL_SCANCODE_UP: return Request{Kind::Up};
        case SDL_SCANCODE_S:
        case SDL_SCANCODE_DOWN: return Request{Kind::Down};
        case SDL_SCANCODE_A:
        case SDL_SCANCODE_LEFT: return Request{Kind::Left};
        case SDL_SCANCODE_D:
        case SDL_SCANCODE_RIGHT: return Request{Kind::Right};
        case SDL_SCANCODE_RETURN:
        case SDL_SCANCODE_KP_ENTER: return Request{Kind::Confirm};
        case SDL_SCANCODE_ESCAPE:
        case SDL_SCANCODE_P: return Request{Kind::Pause};
        case SDL_SCANCODE_BACKSPACE:
        case SDL_SCANCODE_DELETE: return Request{Kind::Erase};
        case SDL_SCANCODE_F1: return Request{Kind::Overlays};
        case SDL_SCANCODE_F2: return Request{Kind::Lab};
        case SDL_SCANCODE_F11: return Request{Kind::FullScreen};
        case SDL_SCANCODE_MINUS: return Request{Kind::Character, '-'};
        case SDL_SCANCODE_EQUALS: return Request{Kind::Character, '='};
        case SDL_SCANCODE_TAB:
            // Alt+Tab belongs to the desktop.
            if ((key.mod & KMOD_ALT) != 0) return std::nullopt;
            return Request{Kind::Autopilot};
        default: return std::nullopt;
    }
}

std::optional<Request> request_of(SDL_GameControllerButton button) {
    switch (button) {
        case SDL_CONTROLLER_BUTTON_DPAD_UP: return Request{Kind::Up};
        case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return Request{Kind::Down};
        case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return Request{Kind::Left};
        case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return Request{Kind::Right};
        case SDL_CONTROLLER_BUTTON_A: return Request{Kind::Confirm};
        case SDL_CONTROLLER_BUTTON_B: return Request{Kind::Back};
        case SDL_CONTROLLER_BUTTON_X: return Request{Kind::Erase};
        case SDL_CONTROLLER_BUTTON_START: return Request{Kind::Pause};
        case SDL_CONTROLLER_BUTTON_BACK: return Request{Kind::Autopilot};
        case SDL_CONTROLLER_BUTTON_RIGHTSTICK: return Request{Kind::Overlays};
        default: return std::nullopt;
    }
}

}  // namespace toroids
