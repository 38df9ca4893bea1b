// Which key or button does what. Keys are scancodes: places on the keyboard, so that WASD is ZQSD
// on an AZERTY one.
#pragma once

#include <SDL.h>

#include <optional>
#include <span>

#include "content/controls.hpp"
#include "content/units.hpp"

namespace toroids {

/// One person has the whole keyboard, and two share it. All controllers are alike.
enum class Layout : std::uint8_t { Solo, First, Second, Controller };
inline const std::array<std::string, 4> layout_names{"solo", "first", "second", "controller"};

/// An SDL_Scancode; or, in the controller's layout, an SDL_GameControllerButton.
enum class Code : std::int16_t { None = -1, Lowest = 0, Highest = 511 };

struct Slot {
    Layout layout{};
    Control control{};
    std::size_t index = 0;  ///< each control has two

    friend bool operator==(const Slot&, const Slot&) = default;
};

struct Bindings {
    using Pair = std::array<Code, 2>;

    std::array<PerControl<Pair>, 4> layouts{};

    static Bindings usual();

    Code& operator[](Slot slot);
    Code operator[](Slot slot) const;

    std::optional<Control> control_of(Layout layout, Code code) const;

    /// Another slot that has `code`, and is in use at the same time as `slot`.
    std::optional<Slot> clash(Slot slot, Code code) const;

    /// A slot that clashes gets what this one had.
    void bind(Slot slot, Code code);
    /// To the usual. So is the other half of the keyboard, if it has taken one of those keys.
    void reset(Layout layout);
    /// Gives a key to each control that has none: its usual one if that is free, and otherwise
    /// another. Returns the slots that it filled.
    std::vector<Slot> bind_unbound();

    /// The name of each control's first key.
    PerControl<std::string> labels(Layout layout) const;

    friend bool operator==(const Bindings&, const Bindings&) = default;
};

/// Both of each control, in order.
std::vector<Slot> slots_of(Layout layout);

/// Whether the game keeps it for pausing, menus, the autopilot or the overlays.
bool is_reserved(Layout layout, Code code);

/// What is printed on it, in the player's own keyboard layout.
std::string label_of(Layout layout, Code code);

/// The name that a file has for it, which is the same on every keyboard; and back again.
std::string stored_name(Layout layout, Code code);
std::optional<Code> code_named(Layout layout, const std::string& name);

}  // namespace toroids
