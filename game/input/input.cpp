#include "input/input.hpp"

#include <algorithm>
#include <utility>

namespace toroids {
namespace {

using Kind = Request::Kind;

template <class Source, class Meaning>
struct Binding {
    Source source;
    Meaning meaning;
};

// Scancodes are places on the keyboard, so WASD is ZQSD on an AZERTY one.
constexpr auto flight_keys = std::to_array<Binding<SDL_Scancode, Control>>({
    {SDL_SCANCODE_A, Control::Left},
    {SDL_SCANCODE_LEFT, Control::Left},
    {SDL_SCANCODE_D, Control::Right},
    {SDL_SCANCODE_RIGHT, Control::Right},
    {SDL_SCANCODE_W, Control::Thrust},
    {SDL_SCANCODE_UP, Control::Thrust},
    {SDL_SCANCODE_S, Control::Reverse},
    {SDL_SCANCODE_DOWN, Control::Reverse},
    {SDL_SCANCODE_SPACE, Control::Fire},
    {SDL_SCANCODE_LSHIFT, Control::Shield},
    {SDL_SCANCODE_RSHIFT, Control::Shield},
    {SDL_SCANCODE_H, Control::Hyperspace},
    {SDL_SCANCODE_Q, Control::CallOut},
});

constexpr auto request_keys = std::to_array<Binding<SDL_Scancode, Kind>>({
    {SDL_SCANCODE_W, Kind::Up},
    {SDL_SCANCODE_UP, Kind::Up},
    {SDL_SCANCODE_S, Kind::Down},
    {SDL_SCANCODE_DOWN, Kind::Down},
    {SDL_SCANCODE_A, Kind::Left},
    {SDL_SCANCODE_LEFT, Kind::Left},
    {SDL_SCANCODE_D, Kind::Right},
    {SDL_SCANCODE_RIGHT, Kind::Right},
    {SDL_SCANCODE_RETURN, Kind::Confirm},
    {SDL_SCANCODE_KP_ENTER, Kind::Confirm},
    {SDL_SCANCODE_ESCAPE, Kind::Pause},
    {SDL_SCANCODE_P, Kind::Pause},
    {SDL_SCANCODE_TAB, Kind::Autopilot},
    {SDL_SCANCODE_F1, Kind::Overlays},
    {SDL_SCANCODE_F11, Kind::FullScreen},
});

constexpr auto flight_buttons = std::to_array<Binding<SDL_GameControllerButton, Control>>({
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Control::Left},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Control::Right},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, Control::Thrust},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Control::Reverse},
    {SDL_CONTROLLER_BUTTON_A, Control::Fire},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Control::Fire},
    {SDL_CONTROLLER_BUTTON_B, Control::Shield},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Control::Shield},
    {SDL_CONTROLLER_BUTTON_Y, Control::Hyperspace},
    {SDL_CONTROLLER_BUTTON_X, Control::CallOut},
});

constexpr auto request_buttons = std::to_array<Binding<SDL_GameControllerButton, Kind>>({
    {SDL_CONTROLLER_BUTTON_DPAD_UP, Kind::Up},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Kind::Down},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Kind::Left},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Kind::Right},
    {SDL_CONTROLLER_BUTTON_A, Kind::Confirm},
    {SDL_CONTROLLER_BUTTON_START, Kind::Pause},
    {SDL_CONTROLLER_BUTTON_BACK, Kind::Autopilot},
    {SDL_CONTROLLER_BUTTON_RIGHTSTICK, Kind::Overlays},
});

template <class Table, class Source>
auto meaning_of(const Table& table, Source source) -> std::optional<decltype(table[0].meaning)> {
    for (const auto& binding : table) {
        if (binding.source == source) return binding.meaning;
    }
    return std::nullopt;
}

constexpr float dead_zone = 0.2f;
// A key turns slowly at first, so that a tap is a fine correction and a hold is a fast turn.
constexpr float first_turn = 0.4f;
constexpr int ticks_to_full_turn = 8;

}  // namespace

std::optional<Request> Input::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_QUIT: return Request{Kind::Quit};
        case SDL_KEYDOWN: return press_key(event.key);
        case SDL_KEYUP: keys_.erase(event.key.keysym.scancode); break;
        case SDL_CONTROLLERBUTTONDOWN:
            return press_button(static_cast<SDL_GameControllerButton>(event.cbutton.button));
        case SDL_CONTROLLERBUTTONUP:
            buttons_.erase(static_cast<SDL_GameControllerButton>(event.cbutton.button));
            break;
        case SDL_CONTROLLERAXISMOTION: return move_stick(event.caxis);
        case SDL_CONTROLLERDEVICEADDED: plug(event.cdevice.which); break;
        case SDL_CONTROLLERDEVICEREMOVED:
            std::erase_if(controllers_, [](const Controller& pad) {
                return SDL_GameControllerGetAttached(pad.get()) == SDL_FALSE;
            });
            return interrupt();
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) return interrupt();
            break;
        default: break;
    }
    return std::nullopt;
}

void Input::plug(int device) {
    if (SDL_GameController* pad = SDL_GameControllerOpen(device))
        controllers_.emplace_back(pad, SDL_GameControllerClose);
}

Request Input::interrupt() {
    keys_.clear();
    buttons_.clear();
    axes_ = {};
    drop_taps();
    return {Kind::Interrupt};
}

std::optional<Request> Input::press_key(const SDL_KeyboardEvent& key) {
    const SDL_Scancode code = key.keysym.scancode;
    // Alt+Tab belongs to the desktop.
    if (key.repeat != 0 || (code == SDL_SCANCODE_TAB && (key.keysym.mod & KMOD_ALT) != 0))
        return std::nullopt;
    keys_.insert(code);
    if (const auto control = meaning_of(flight_keys, code)) tapped_.insert(*control);
    if (const auto kind = meaning_of(request_keys, code)) return Request{*kind};
    if (code == SDL_SCANCODE_MINUS) return Request{Kind::OverlayKey, '-'};
    if (code == SDL_SCANCODE_EQUALS) return Request{Kind::OverlayKey, '='};
    if (code < SDL_SCANCODE_1 || code > SDL_SCANCODE_0) return std::nullopt;
    return Request{Kind::OverlayKey,
                   std::string_view("1234567890")[static_cast<std::size_t>(code - SDL_SCANCODE_1)]};
}

std::optional<Request> Input::press_button(SDL_GameControllerButton button) {
    buttons_.insert(button);
    if (const auto control = meaning_of(flight_buttons, button)) tapped_.insert(*control);
    if (const auto kind = meaning_of(request_buttons, button)) return Request{*kind};
    return std::nullopt;
}

std::optional<Request> Input::move_stick(const SDL_ControllerAxisEvent& axis) {
    if (axis.axis >= axes_.size()) return std::nullopt;
    const float value = axes_.at(axis.axis) =
        static_cast<float>(axis.value) / SDL_JOYSTICK_AXIS_MAX;
    if (axis.axis > SDL_CONTROLLER_AXIS_LEFTY) return std::nullopt;
    // One step through a menu for each push; the stick must come most of the way back between.
    bool& is_pushed = stick_in_menu_.at(axis.axis);
    const bool was_pushed = std::exchange(is_pushed, std::abs(value) > (is_pushed ? 0.3f : 0.6f));
    if (was_pushed || !is_pushed) return std::nullopt;
    if (axis.axis == SDL_CONTROLLER_AXIS_LEFTX)
        return Request{value < 0 ? Kind::Left : Kind::Right};
    return Request{value < 0 ? Kind::Up : Kind::Down};
}

bool Input::is_down(Control control) const {
    return tapped_.contains(control) ||
           std::ranges::any_of(
               keys_, [&](SDL_Scancode key) { return meaning_of(flight_keys, key) == control; }) ||
           std::ranges::any_of(buttons_, [&](SDL_GameControllerButton button) {
               return meaning_of(flight_buttons, button) == control;
           });
}

float Input::axis(SDL_GameControllerAxis which) const {
    const float value = axes_.at(static_cast<std::size_t>(which));
    return std::copysign(std::clamp((std::abs(value) - dead_zone) / (1 - dead_zone), 0.0f, 1.0f),
                         value);
}

Command Input::take_command() {
    const auto between = [&](Control less, Control more) {
        return (is_down(more) ? 1.0f : 0.0f) - (is_down(less) ? 1.0f : 0.0f);
    };
    const float keyed_turn = between(Control::Left, Control::Right);
    const float ramp =
        std::lerp(first_turn, 1.0f, static_cast<float>(ticks_turning_) / ticks_to_full_turn);
    ticks_turning_ = keyed_turn == 0 ? 0 : std::min(ticks_turning_ + 1, ticks_to_full_turn);
    const float stick = axis(SDL_CONTROLLER_AXIS_LEFTX);

    Command command{.controls = {.thrust = between(Control::Reverse, Control::Thrust) +
                                           axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT) -
                                           axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT),
                                 .turn = keyed_turn * ramp + stick * std::abs(stick)},
                    .fire = is_down(Control::Fire),
                    .call_out = tapped_.contains(Control::CallOut)};
    if (is_down(Control::Shield)) command.ability = Ability::Shield;
    if (is_down(Control::Hyperspace)) command.ability = Ability::Hyperspace;
    drop_taps();
    return command;
}

std::string Input::key_name(Control control) {
    const SDL_Scancode code =
        std::ranges::find(flight_keys, control, &Binding<SDL_Scancode, Control>::meaning)->source;
    const std::string name = SDL_GetKeyName(SDL_GetKeyFromScancode(code));
    return name.empty() ? SDL_GetScancodeName(code) : name;
}

}  // namespace toroids
