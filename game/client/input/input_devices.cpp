#include "client/input/input_devices.hpp"

#include <algorithm>

namespace toroids {
namespace {

using Kind = UiInput::Kind;

constexpr float dead_zone = 0.2f;

// A key turns slowly at first, so that a tap is a fine correction and a hold is a fast turn.
constexpr float initial_turn_rate = 0.4f;
constexpr int ticks_to_full_turn = 8;

float apply_dead_zone(float amount) {
    return std::clamp((amount - dead_zone) / (1 - dead_zone), 0.0f, 1.0f);
}

std::optional<ShipControl> control_of_mouse(int button) {
    if (button == SDL_BUTTON_LEFT) return ShipControl::Fire;
    if (button == SDL_BUTTON_RIGHT) return ShipControl::Shield;
    if (button == SDL_BUTTON_MIDDLE) return ShipControl::Hyperspace;
    return std::nullopt;
}

// The keys that inspect a ship, toggle `intent` and return to the editor are not reserved. A
// control that is bound to one wins.
std::optional<UiInput> unless_rebound(std::optional<UiInput> input, bool is_bound) {
    const bool yields = input && (input->kind == Kind::Inspect || input->kind == Kind::Editor ||
                                  input->character == '`');
    return is_bound && yields ? std::nullopt : input;
}

}  // namespace

SDL_JoystickID InputDevices::Gamepad::id() const {
    return SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(device.get()));
}

float InputDevices::Gamepad::axis(SDL_GameControllerAxis which) const {
    const float value = axes.at(index_of(which));
    return std::copysign(apply_dead_zone(std::abs(value)), value);
}

Vec2 InputDevices::Gamepad::stick(SDL_GameControllerAxis x_axis) const {
    const Vec2 push{axes.at(index_of(x_axis)), axes.at(index_of(x_axis) + 1)};
    return unit(push) * apply_dead_zone(length(push));
}

std::optional<UiInput> InputDevices::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_QUIT: return UiInput{Kind::Quit};
        case SDL_KEYDOWN: return on_key_down(event.key);
        case SDL_KEYUP: keys_.erase(static_cast<KeyOrButtonCode>(event.key.keysym.scancode)); break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP: return on_gamepad_button(event.cbutton);
        case SDL_CONTROLLERAXISMOTION: return on_gamepad_axis(event.caxis);
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: return on_mouse_button(event.button);
        case SDL_FINGERDOWN:
        case SDL_FINGERMOTION:
        case SDL_FINGERUP: return on_finger(event.tfinger);
        case SDL_MOUSEMOTION:
            if (event.motion.which == SDL_TOUCH_MOUSEID) break;
            pointer_ = {static_cast<float>(event.motion.x) * pixels_per_point.x,
                        static_cast<float>(event.motion.y) * pixels_per_point.y};
            // A window that opens under a resting pointer reports a motion too.
            if (event.motion.xrel == 0 && event.motion.yrel == 0) break;
            return UiInput{.kind = Kind::Hover, .pixel = *pointer_};
        case SDL_CONTROLLERDEVICEADDED: open_gamepad(event.cdevice.which); break;
        case SDL_CONTROLLERDEVICEREMOVED:
            std::erase_if(pads_,
                          [&](const Gamepad& pad) { return pad.id() == event.cdevice.which; });
            return interrupt();
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
                event.window.event == SDL_WINDOWEVENT_HIDDEN)
                return interrupt();
            break;
        default: break;
    }
    return std::nullopt;
}

// A single controller goes to the second player, as the first has the keyboard. The first two
// controllers are assigned in order, and after that no controller changes seats.
void InputDevices::open_gamepad(int device) {
    if (find_pad(SDL_JoystickGetDeviceInstanceID(device))) return;
    SDL_GameController* opened = SDL_GameControllerOpen(device);
    if (!opened) return;
    if (pads_.size() == 1 && !std::exchange(has_had_two_pads_, true)) pads_.front().seat = 0;
    const bool second_has_one = std::ranges::count(pads_, std::size_t{1}, &Gamepad::seat) > 0;
    pads_.push_back({{opened, SDL_GameControllerClose}, second_has_one ? 0U : 1U});
    on_controller_ = true;
}

InputDevices::Gamepad* InputDevices::find_pad(SDL_JoystickID id) {
    const auto found = std::ranges::find(pads_, id, &Gamepad::id);
    return found != pads_.end() ? &*found : nullptr;
}

void InputDevices::drop_presses() {
    pressed_since_tick_ = {};
    mouse_buttons_.clear();
    touch_.drop_presses();
    for (Gamepad& pad : pads_) pad.buttons.clear();
}

UiInput InputDevices::interrupt() {
    keys_.clear();
    touch_.release_all();
    for (Gamepad& pad : pads_) pad.axes = {};
    drop_presses();
    return {Kind::Interrupt};
}

std::optional<KeyBindingLayout> InputDevices::layout_of(std::size_t seat) const {
    if (scheme.two_players) return seat == 0 ? KeyBindingLayout::First : KeyBindingLayout::Second;
    return seat == 0 ? std::optional(KeyBindingLayout::Solo) : std::nullopt;
}

std::optional<UiInput> InputDevices::on_key_down(const SDL_KeyboardEvent& key) {
    if (key.repeat != 0 || key.keysym.scancode == SDL_SCANCODE_UNKNOWN) return std::nullopt;
    const auto code = static_cast<KeyOrButtonCode>(key.keysym.scancode);
    on_controller_ = false;
    if (!scheme.two_players || !scheme.bindings.control_of(KeyBindingLayout::Second, code))
        touch_.hide();
    if (scheme.capturing) return UiInput{.kind = Kind::Key, .code = code};
    keys_.insert(code);
    bool is_bound = false;
    for (std::size_t seat = 0; seat < max_seats; ++seat) {
        const auto layout = layout_of(seat);
        const auto control = layout ? scheme.bindings.control_of(*layout, code) : std::nullopt;
        if (!control) continue;
        pressed_since_tick_.at(seat).insert(*control);
        is_bound = true;
    }
    return unless_rebound(to_ui_input(key.keysym), is_bound);
}

void InputDevices::use_gamepad(const Gamepad& pad) {
    on_controller_ = true;
    if (seat_of(pad) == 0) touch_.hide();
}

std::optional<UiInput> InputDevices::on_gamepad_button(const SDL_ControllerButtonEvent& button) {
    Gamepad* pad = find_pad(button.which);
    const auto code = static_cast<KeyOrButtonCode>(button.button);
    if (!pad) return std::nullopt;
    pad->buttons.erase(code);
    if (button.type == SDL_CONTROLLERBUTTONUP) return std::nullopt;
    use_gamepad(*pad);
    if (scheme.capturing) return UiInput{.kind = Kind::Button, .code = code};
    pad->buttons.insert(code);
    const auto control = scheme.bindings.control_of(KeyBindingLayout::Controller, code);
    if (control) pressed_since_tick_.at(seat_of(*pad)).insert(*control);
    auto ui_input = unless_rebound(
        to_ui_input(static_cast<SDL_GameControllerButton>(button.button)), control.has_value());
    if (ui_input) ui_input->seat = seat_of(*pad);
    return ui_input;
}

std::optional<UiInput> InputDevices::on_gamepad_axis(const SDL_ControllerAxisEvent& axis) {
    Gamepad* pad = find_pad(axis.which);
    if (pad == nullptr || axis.axis >= pad->axes.size()) return std::nullopt;
    const float value = pad->axes.at(axis.axis) =
        static_cast<float>(axis.value) / SDL_JOYSTICK_AXIS_MAX;
    if (axis.axis > SDL_CONTROLLER_AXIS_LEFTY) return std::nullopt;
    // Each push moves one step in a menu. The stick must return most of the way before the next.
    bool& is_pushed = pad->axis_pushed.at(axis.axis);
    const bool was_pushed = std::exchange(is_pushed, std::abs(value) > (is_pushed ? 0.3f : 0.6f));
    if (was_pushed || !is_pushed) return std::nullopt;
    use_gamepad(*pad);
    if (axis.axis == SDL_CONTROLLER_AXIS_LEFTX)
        return UiInput{.kind = value < 0 ? Kind::Left : Kind::Right, .seat = seat_of(*pad)};
    return UiInput{.kind = value < 0 ? Kind::Up : Kind::Down, .seat = seat_of(*pad)};
}

std::optional<UiInput> InputDevices::on_mouse_button(const SDL_MouseButtonEvent& button) {
    const auto control = control_of_mouse(button.button);
    // SDL repeats each touch as a mouse event, which only the lab and the editor want.
    if (!control || button.which == SDL_TOUCH_MOUSEID) return std::nullopt;
    mouse_buttons_.erase(*control);
    if (button.type == SDL_MOUSEBUTTONUP) return std::nullopt;
    on_controller_ = false;
    touch_.hide();
    pointer_ = {static_cast<float>(button.x) * pixels_per_point.x,
                static_cast<float>(button.y) * pixels_per_point.y};
    if (scheme.mouse_aim) {
        mouse_buttons_.insert(*control);
        pressed_since_tick_[0].insert(*control);
    }
    if (button.button == SDL_BUTTON_LEFT) return UiInput{.kind = Kind::Click, .pixel = *pointer_};
    return button.button == SDL_BUTTON_RIGHT ? std::optional(UiInput{Kind::Back}) : std::nullopt;
}

std::optional<UiInput> InputDevices::on_finger(const SDL_TouchFingerEvent& finger) {
    if (finger.type == SDL_FINGERDOWN && !scheme.two_players) on_controller_ = false;
    return touch_.handle(finger, scheme.touch);
}

std::set<ShipControl> InputDevices::held_controls(std::size_t seat) const {
    std::set<ShipControl> held = pressed_since_tick_.at(seat);
    const auto add = [&](KeyBindingLayout layout, const std::set<KeyOrButtonCode>& codes) {
        for (const KeyOrButtonCode code : codes) {
            if (const auto control = scheme.bindings.control_of(layout, code))
                held.insert(*control);
        }
    };
    if (const auto layout = layout_of(seat)) add(*layout, keys_);
    for (const Gamepad& pad : pads_) {
        if (seat_of(pad) == seat) add(KeyBindingLayout::Controller, pad.buttons);
    }
    if (seat == 0) held.insert(mouse_buttons_.begin(), mouse_buttons_.end());
    return held;
}

void InputDevices::add_sticks(const Gamepad& pad, PlayerInput& input) const {
    ai::Controls& controls = input.command.controls;
    controls.thrust +=
        pad.axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT) - pad.axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    if (!scheme.twin_stick) {
        const float across = pad.axis(SDL_CONTROLLER_AXIS_LEFTX);
        controls.turn += across * std::abs(across);
        return;
    }
    input.move_direction = limited(input.move_direction + pad.stick(SDL_CONTROLLER_AXIS_LEFTX), 1);
    if (const Vec2 aim = pad.stick(SDL_CONTROLLER_AXIS_RIGHTX); aim != Vec2{}) {
        input.aim = angle_of(aim);
        input.command.fire = true;
    }
}

PlayerInput InputDevices::player_input_of(std::size_t seat) {
    const std::set<ShipControl> held = held_controls(seat);
    const auto key_axis = [&](ShipControl less, ShipControl more) {
        return (held.contains(more) ? 1.0f : 0.0f) - (held.contains(less) ? 1.0f : 0.0f);
    };
    const Vec2 push{key_axis(ShipControl::Left, ShipControl::Right),
                    key_axis(ShipControl::Thrust, ShipControl::Reverse)};
    int& turning = ticks_turning_.at(seat);
    const float ramp =
        std::lerp(initial_turn_rate, 1.0f, static_cast<float>(turning) / ticks_to_full_turn);
    turning = push.x == 0 ? 0 : std::min(turning + 1, ticks_to_full_turn);

    // With auto-fire, holding the fire button stops the firing.
    PlayerInput input{{.fire = held.contains(ShipControl::Fire) != scheme.auto_fire,
                       .call_out = pressed_since_tick_.at(seat).contains(ShipControl::CallOut)}};
    if (held.contains(ShipControl::Shield)) input.command.ability = ShipAbility::Shield;
    if (held.contains(ShipControl::Hyperspace)) input.command.ability = ShipAbility::Hyperspace;
    const bool is_on_pad = scheme.two_players ? std::ranges::count(pads_, seat, &Gamepad::seat) > 0
                                              : is_using_controller();
    if (scheme.mouse_aim && seat == 0 && !is_on_pad && !touch_.is_shown()) {
        input.move_direction = unit(push);
        input.pointer = pointer_;
    } else {
        input.command.controls = {.thrust = -push.y, .turn = push.x * ramp};
    }
    for (const Gamepad& pad : pads_) {
        if (seat_of(pad) == seat) add_sticks(pad, input);
    }
    if (seat == 0) touch_.add_to(input, scheme.auto_fire);
    return input;
}

PlayerInputs InputDevices::take_player_inputs() {
    PlayerInputs inputs;
    for (std::size_t seat = 0; seat < inputs.size(); ++seat)
        inputs.at(seat) = player_input_of(seat);
    pressed_since_tick_ = {};
    return inputs;
}

void InputDevices::rumble(std::size_t seat, float strength, float seconds) {
    const auto level = [](float share) { return static_cast<Uint16>(share * UINT16_MAX); };
    for (const Gamepad& pad : pads_) {
        if (seat_of(pad) == seat && (scheme.two_players || on_controller_))
            SDL_GameControllerRumble(pad.device.get(), level(strength * strength), level(strength),
                                     static_cast<Uint32>(1000 * seconds));
    }
}

}  // namespace toroids
