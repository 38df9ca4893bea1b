// The player's ship controls and their names. A level's prompt can contain `{fire}`, which is shown
// as the key or button that is bound to that control.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "content/toml/toml_node.hpp"

namespace toroids {

enum class ShipControl : std::uint8_t {
    Left,
    Right,
    Thrust,
    Reverse,
    Fire,
    Shield,
    Hyperspace,
    CallOut
};

template <class T>
using PerShipControl = std::array<T, 8>;

inline const PerShipControl<std::string> control_names{"left", "right",  "thrust", "reverse",
                                                       "fire", "shield", "jump",   "call_out"};

/// Returns `prompt` with each control name in braces replaced by its entry in `keys`.
std::string substitute_keys(std::string_view prompt, const PerShipControl<std::string>& keys);

/// Throws ContentError if the prompt has a name in braces that is not a control.
void check_prompt(const TomlNode& prompt);

}  // namespace toroids
