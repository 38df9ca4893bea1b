// Maps keys and buttons to controls. Keys are scancodes (physical positions), so WASD is ZQSD on an
// AZERTY keyboard.
#pragma once

#include <SDL.h>

#include <optional>
#include <span>

#include "content/control_names.hpp"
#include "content/units.hpp"

namespace toroids {

/// A solo player has the whole keyboard, and two players share it. All controllers use one layout.
enum class KeyBindingLayout : std::uint8_t { Solo, First, Second, Controller };
inline const std::array<std::string, 4> layout_names{"solo", "first", "second", "controller"};

/// An SDL_Scancode; or, in the controller's layout, an SDL_GameControllerButton.
enum class KeyOrButtonCode : std::int16_t { None = -1, Lowest = 0, Highest = 511 };

struct BindingSlot {
    KeyBindingLayout layout{};
    ShipControl control{};
    std::size_t index = 0;  ///< 0 or 1: each control has two bindings

    friend bool operator==(const BindingSlot&, const BindingSlot&) = default;
};

struct KeyBindings {
    using BoundKeyPair = std::array<KeyOrButtonCode, 2>;

    std::array<PerShipControl<BoundKeyPair>, 4> layouts{};

    static KeyBindings defaults();

    KeyOrButtonCode& operator[](BindingSlot slot);
    KeyOrButtonCode operator[](BindingSlot slot) const;

    std::optional<ShipControl> control_of(KeyBindingLayout layout, KeyOrButtonCode code) const;

    /// Returns another slot that is bound to `code` and is in use at the same time as `slot`.
    std::optional<BindingSlot> find_conflict(BindingSlot slot, KeyOrButtonCode code) const;

    /// Binds `code` to `slot`. A conflicting slot gets the code that `slot` had.
    void bind(BindingSlot slot, KeyOrButtonCode code);
    /// Restores a layout's defaults. Also resets the other player's half of the keyboard, if it
    /// uses one of those keys.
    void reset(KeyBindingLayout layout);
    /// Binds a key to each control that has none: its default key if that is free, and otherwise
    /// another. Returns the slots that were filled.
    std::vector<BindingSlot> bind_unbound();

    /// The name of each control's first key.
    PerShipControl<std::string> labels(KeyBindingLayout layout) const;

    friend bool operator==(const KeyBindings&, const KeyBindings&) = default;
};

/// Returns both slots of every control, in ShipControl's order.
std::vector<BindingSlot> slots_of(KeyBindingLayout layout);

/// Whether the game reserves `code` for pausing, menus, the autopilot or the overlays.
bool is_reserved(KeyBindingLayout layout, KeyOrButtonCode code);

/// The label printed on the key or button, in the player's own keyboard layout.
std::string label_of(KeyBindingLayout layout, KeyOrButtonCode code);

/// Convert between a code and its name in a saved file, which is the same on every keyboard.
std::string stored_name(KeyBindingLayout layout, KeyOrButtonCode code);
std::optional<KeyOrButtonCode> parse_stored_name(KeyBindingLayout layout, const std::string& name);

}  // namespace toroids
