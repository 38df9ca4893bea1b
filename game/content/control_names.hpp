// What a person can do with a ship, by name. A level's prompt writes `{fire}`, and the player reads
// whichever key or button that is.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "content/toml/toml_node.hpp"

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

template <class T>
using PerControl = std::array<T, 8>;

inline const PerControl<std::string> control_names{"left", "right",  "thrust", "reverse",
                                                   "fire", "shield", "jump",   "call_out"};

/// `prompt`, with each control's name in braces replaced by its entry in `keys`.
std::string with_keys(std::string_view prompt, const PerControl<std::string>& keys);

/// Refuses braces round anything else.
void check_prompt(const TomlNode& prompt);

}  // namespace toroids
