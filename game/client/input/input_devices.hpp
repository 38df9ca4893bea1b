// Turns keyboard, mouse, controller and touch events into a PlayerInput for each seat, and into
// UiInputs.
#pragma once

#include <memory>
#include <set>
#include <vector>

#include "client/input/touch_controls.hpp"
#include "sim/step.hpp"

namespace toroids {

/// The settings that currently decide how presses are interpreted.
struct ControlScheme {
    KeyBindings bindings = KeyBindings::defaults();
    bool two_players = false;
    bool mouse_aim = false;
    bool twin_stick = false;
    bool auto_fire = false;
    bool capturing = false;  ///< the player is choosing a new binding
    TouchLayout touch;
};

using PlayerInputs = std::array<PlayerInput, max_seats>;

class InputDevices {
public:
    ControlScheme scheme;
    /// SDL reports the mouse in points, which on a high-DPI display are larger than pixels.
    Vec2 pixels_per_point{1, 1};

    /// Call it for every SDL event. Controllers are opened as they are connected.
    std::optional<UiInput> handle(const SDL_Event& event);

    /// Returns the inputs for one tick. A press since the last call counts, even if it has been
    /// released.
    PlayerInputs take_player_inputs();

    /// Discards presses that have not been taken, and buttons that are held. The button that closes
    /// a menu is also the fire button, and must not fire.
    void drop_presses();

    /// Whether the latest press was on a controller.
    bool is_using_controller() const { return on_controller_ && !pads_.empty(); }
    /// Returns nothing unless the first player's latest press was a touch.
    std::optional<TouchState> touch_state() const { return touch_.state(); }

    /// `strength` is from 0 to 1.
    void rumble(std::size_t seat, float strength, float seconds);

private:
    struct Gamepad {
        std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> device;
        std::size_t seat = 0;  // used only with two players
        std::set<KeyOrButtonCode> buttons;
        std::array<float, SDL_CONTROLLER_AXIS_MAX> axes{};
        std::array<bool, 2> axis_pushed{};  // for menu navigation, by axis

        SDL_JoystickID id() const;
        float axis(SDL_GameControllerAxis which) const;
        Vec2 stick(SDL_GameControllerAxis x_axis) const;
    };

    std::optional<UiInput> on_key_down(const SDL_KeyboardEvent& key);
    std::optional<UiInput> on_gamepad_button(const SDL_ControllerButtonEvent& button);
    std::optional<UiInput> on_gamepad_axis(const SDL_ControllerAxisEvent& axis);
    std::optional<UiInput> on_mouse_button(const SDL_MouseButtonEvent& button);
    std::optional<UiInput> on_finger(const SDL_TouchFingerEvent& finger);
    void use_gamepad(const Gamepad& pad);
    void open_gamepad(int device);
    UiInput interrupt();
    Gamepad* find_pad(SDL_JoystickID id);
    std::size_t seat_of(const Gamepad& pad) const { return scheme.two_players ? pad.seat : 0; }
    std::optional<KeyBindingLayout> layout_of(std::size_t seat) const;
    std::set<ShipControl> held_controls(std::size_t seat) const;
    PlayerInput player_input_of(std::size_t seat);
    void add_sticks(const Gamepad& pad, PlayerInput& input) const;

    std::set<KeyOrButtonCode> keys_;
    std::set<ShipControl> mouse_buttons_;
    std::optional<Vec2> pointer_;
    std::vector<Gamepad> pads_;
    TouchControls touch_;
    bool has_had_two_pads_ = false;
    bool on_controller_ = false;
    std::array<std::set<ShipControl>, max_seats> pressed_since_tick_;
    std::array<int, max_seats> ticks_turning_{};
};

}  // namespace toroids
