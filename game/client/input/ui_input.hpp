// Input for the user interface rather than the ship: menus, pausing and overlays.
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
        Back,       ///< leaves a menu; does nothing during play
        Pause,      ///< pauses, resumes, or leaves a menu
        Interrupt,  ///< the window lost focus or a controller was unplugged: pauses, never resumes
        ToggleAutopilot,
        Overlays,
        Inspect,  ///< shows the next ship in the overlays' side panel
        Lab,
        Editor,     ///< ends a test of the level that is being edited
        Character,  ///< a digit, minus, equals or backtick: toggles an overlay, unless a menu uses
                    ///< it
        Erase,
        FullScreen,
        Quit,
        Hover,
        Click,
        Tap,  ///< a finger landed and lifted in one place, and not on a touch button
        Key,  ///< while a binding is being chosen, presses are reported as Key or Button
        Button,
    };

    Kind kind = Kind::Confirm;
    char character = 0;
    Vec2 pixel;  ///< for Hover, Click and Tap
    KeyOrButtonCode code = KeyOrButtonCode::None;
    std::optional<std::size_t> seat;  ///< set if the input came from a controller

    bool has_pixel() const {
        return kind == Kind::Hover || kind == Kind::Click || kind == Kind::Tap;
    }
};

/// Returns the UI meaning, if any, of a key or button press. These cannot be rebound.
std::optional<UiInput> to_ui_input(const SDL_Keysym& key);
std::optional<UiInput> to_ui_input(SDL_GameControllerButton button);

}  // namespace toroids
