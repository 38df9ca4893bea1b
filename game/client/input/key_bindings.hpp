// Which key or button does what. Keys are scancodes: places on the keyboard, so that WASD is ZQSD
// on an AZERTY one.
#pragma once

#include <SDL.h>

#include <optional>
#include <span>

#include "content/control_names.hpp"
#include "content/units.hpp"

namespace toroids {

/// One person has the whole keyboard, and two share it. All controllers are alike.
enum class BindingLayout : std::uint8_t { Solo, First, Second, Controller };
inline const std::array<std::string, 4> layout_names{"solo", "first", "second", "controller"};

/// An SDL_Scancode; or, in the controller's layout, an SDL_GameControllerButton.
enum class InputCode : std::int16_t { None = -1, Lowest = 0, Highest = 511 };

struct BindingSlot {
    BindingLayout layout{};
    Control control{};
    std::size_t index = 0;  ///< each control has two

    friend bool operator==(const BindingSlot&, const BindingSlot&) = default;
};

struct KeyBindings {
    using CodePair = std::array<InputCode, 2>;

    std::array<PerControl<CodePair>, 4> layouts{};

    static KeyBindings usual();

    InputCode& operator[](BindingSlot slot);
    InputCode operator[](BindingSlot slot) const;

    std::optional<Control> control_of(BindingLayout layout, InputCode code) const;

    /// Another slot that has `code`, and is in use at the same time as `slot`.
    std::optional<BindingSlot> clash(BindingSlot slot, InputCode code) const;

    /// A slot that clashes gets what this one had.
    void bind(BindingSlot slot, InputCode code);
    /// To the usual. So is the other half of the keyboard, if it has taken one of those keys.
    void reset(BindingLayout layout);
    /// Gives a key to each control that has none: its usual one if that is free, and otherwise
    /// another. Returns the slots that it filled.
    std::vector<BindingSlot> bind_unbound();

    /// The name of each control's first key.
    PerControl<std::string> labels(BindingLayout layout) const;

    friend bool operator==(const KeyBindings&, const KeyBindings&) = default;
};

/// Both of each control, in order.
std::vector<BindingSlot> slots_of(BindingLayout layout);

/// Whether the game keeps it for pausing, menus, the autopilot or the overlays.
bool is_reserved(BindingLayout layout, InputCode code);

/// What is printed on it, in the player's own keyboard layout.
std::string label_of(BindingLayout layout, InputCode code);

/// The name that a file has for it, which is the same on every keyboard; and back again.
std::string stored_name(BindingLayout layout, InputCode code);
std::optional<InputCode> code_named(BindingLayout layout, const std::string& name);

}  // namespace toroids
