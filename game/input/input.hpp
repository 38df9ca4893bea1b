// The keyboard and controllers, as a Command for the ship and requests to the game around it.
#pragma once

#include <SDL.h>

#include <array>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "sim/command.hpp"

namespace toroids {

enum class Control : std::uint8_t {
    Left,
    Right,
    Thrust,
    Reverse,
    Fire,
    Shield,
    Hyperspace,
    CallOut
};

struct Request {
    enum class Kind : std::uint8_t {
        Up,
        Down,
        Left,
        Right,
        Confirm,
        Pause,      ///< or resume
        Interrupt,  ///< the player has lost the controls: pause, and never resume
        Autopilot,
        Overlays,
        OverlayKey,
        FullScreen,
        Quit,
    };

    Kind kind = Kind::Confirm;
    char key = 0;  ///< for OverlayKey
};

class Input {
public:
    /// Give it every event. Controllers are opened as they appear.
    std::optional<Request> handle(const SDL_Event& event);

    /// The command for one tick. A press since the last call counts, even if it is over.
    Command take_command();

    /// Forgets presses that have not been taken, such as the one that left a menu.
    void drop_taps() { tapped_ = {}; }

    bool has_controller() const { return !controllers_.empty(); }

    /// What is printed on the letter key for `control`, in the player's own layout.
    static std::string key_name(Control control);

private:
    using Controller = std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)>;

    std::optional<Request> press_key(const SDL_KeyboardEvent& key);
    std::optional<Request> press_button(SDL_GameControllerButton button);
    std::optional<Request> move_stick(const SDL_ControllerAxisEvent& axis);
    void plug(int device);
    Request interrupt();
    bool is_down(Control control) const;
    float axis(SDL_GameControllerAxis which) const;

    std::set<SDL_Scancode> keys_;
    std::set<SDL_GameControllerButton> buttons_;
    std::array<float, SDL_CONTROLLER_AXIS_MAX> axes_{};
    std::set<Control> tapped_;
    std::vector<Controller> controllers_;
    int ticks_turning_ = 0;
    std::array<bool, 2> stick_in_menu_{};  // by axis
};

}  // namespace toroids
