// Turns keyboard, mouse and controller events into a PlayerInput for each seat, and into UiInputs.
#pragma once

#include <memory>
#include <set>
#include <vector>

#include "client/input/player_input.hpp"
#include "client/input/ui_input.hpp"
#include "sim/step.hpp"

namespace toroids {

/// The settings that currently decide how presses are interpreted.
struct ControlScheme {
    KeyBindings bindings = KeyBindings::usual();
    bool two_people = false;
    bool mouse_aim = false;
    bool twin_stick = false;
    bool auto_fire = false;
    bool capturing = false;  ///< the player is choosing a new binding
};

using PlayerInputs = std::array<PlayerInput, most_seats>;

class InputDevices {
public:
    ControlScheme scheme;
    /// SDL reports the mouse in points, which on a high-DPI display are larger than pixels.
    Vec2 pixels_a_point{1, 1};

    /// Call it for every SDL event. Controllers are opened as they are connected.
    std::optional<UiInput> handle(const SDL_Event& event);

    /// Returns the inputs for one tick. A press since the last call counts, even if it has been
    /// released.
    PlayerInputs take_helms();

    /// Discards presses that have not been taken, and buttons that are held. The button that closes
    /// a menu is also the fire button, and must not fire.
    void drop_presses();

    /// Whether the latest press was on a controller.
    bool is_using_controller() const { return on_controller_ && !pads_.empty(); }

    /// `strength` is from 0 to 1.
    void rumble(std::size_t seat, float strength, float seconds);

private:
    struct Gamepad {
        std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> device;
        std::size_t seat = 0;  // used only with two players
        std::set<InputCode> buttons;
        std::array<float, SDL_CONTROLLER_AXIS_MAX> axes{};
        std::array<bool, 2> pushed{};  // for menu navigation, by axis

        SDL_JoystickID id() const;
        float axis(SDL_GameControllerAxis which) const;
        Vec2 stick(SDL_GameControllerAxis across) const;
    };

    std::optional<UiInput> press_key(const SDL_KeyboardEvent& key);
    std::optional<UiInput> use_button(const SDL_ControllerButtonEvent& button);
    std::optional<UiInput> move_stick(const SDL_ControllerAxisEvent& axis);
    std::optional<UiInput> use_mouse(const SDL_MouseButtonEvent& button);
    void plug(int device);
    UiInput interrupt();
    Gamepad* find_pad(SDL_JoystickID id);
    std::size_t seat_of(const Gamepad& pad) const { return scheme.two_people ? pad.seat : 0; }
    std::optional<BindingLayout> layout_of(std::size_t seat) const;
    std::set<Control> held_by(std::size_t seat) const;
    PlayerInput helm_of(std::size_t seat);
    void add_sticks(const Gamepad& pad, PlayerInput& helm) const;

    std::set<InputCode> keys_;
    std::set<Control> mouse_buttons_;
    std::optional<Vec2> pointer_;
    std::vector<Gamepad> pads_;
    bool has_had_two_pads_ = false;
    bool on_controller_ = false;
    std::array<std::set<Control>, most_seats> tapped_;
    std::array<int, most_seats> ticks_turning_{};
};

}  // namespace toroids
