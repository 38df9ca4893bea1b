// The keyboard, the mouse and controllers, as a Helm for each seat and requests to the game.
#pragma once

#include <memory>
#include <set>
#include <vector>

#include "client/input/player_input.hpp"
#include "client/input/ui_input.hpp"
#include "sim/step.hpp"

namespace toroids {

/// How presses are to be understood just now.
struct ControlScheme {
    KeyBindings bindings = KeyBindings::usual();
    bool two_people = false;
    bool mouse_aim = false;
    bool twin_stick = false;
    bool auto_fire = false;
    bool capturing = false;  ///< a binding is being chosen
};

using PlayerInputs = std::array<PlayerInput, most_seats>;

class InputDevices {
public:
    ControlScheme scheme;
    /// SDL reports the mouse in points, which on a dense display are larger than pixels.
    Vec2 pixels_a_point{1, 1};

    /// Give it every event. Controllers are opened as they appear.
    std::optional<UiInput> handle(const SDL_Event& event);

    /// For one tick. A press since the last call counts, even if it is over.
    PlayerInputs take_helms();

    /// Forgets presses that have not been taken, and buttons that are down: the one that left a
    /// menu is the trigger too.
    void drop_presses();

    /// Whether the latest press was on one.
    bool is_using_controller() const { return on_controller_ && !pads_.empty(); }

    /// `strength` is from 0 to 1.
    void rumble(std::size_t seat, float strength, float seconds);

private:
    struct Gamepad {
        std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> device;
        std::size_t seat = 0;  // when two people are playing
        std::set<InputCode> buttons;
        std::array<float, SDL_CONTROLLER_AXIS_MAX> axes{};
        std::array<bool, 2> pushed{};  // in a menu, by axis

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
