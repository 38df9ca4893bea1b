// What a person asks of the game round the ship: its menus, its pause, its overlays.
#pragma once

#include "client/input/key_bindings.hpp"

namespace toroids {

struct UiInput {
    enum class Kind : std::uint8_t {
        Up,
        Down,
        Left,
        Right,
        Confirm,
        Back,       ///< out of a menu; nothing, in play
        Pause,      ///< or resume, or go back
        Interrupt,  ///< the player has lost the controls: pause, and never resume
        Autopilot,
        Overlays,
        Lab,
        Character,  ///< a digit, `-` or `=`: an overlay's key, unless a menu wants it
        Erase,
        FullScreen,
        Quit,
        Hover,
        Click,
        Key,  ///< this and the next come in place of all that, while a binding is being chosen
        Button,
    };

    Kind kind = Kind::Confirm;
    char character = 0;
    Vec2 pixel;  ///< for Hover and Click
    InputCode code = InputCode::None;
    std::optional<std::size_t> seat;  ///< if it is a controller that asks
};

/// The meaning, if any, of a key or a button going down. These are not rebound.
std::optional<UiInput> request_of(const SDL_Keysym& key);
std::optional<UiInput> request_of(SDL_GameControllerButton button);

}  // namespace toroids
