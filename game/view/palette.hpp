// The fixed colours. Ships and pickups get theirs from content files.
#pragma once

#include <array>

#include "content/game_rules.hpp"

namespace toroids::palette {

inline constexpr Colour white{};
inline constexpr Colour text = rgb(0xdde8ff);
inline constexpr Colour dim_text = rgb(0x8494c0);
inline constexpr Colour accent = rgb(0x46e6ff);
inline constexpr Colour gold = rgb(0xffd45c);
inline constexpr Colour danger = rgb(0xff4a5a);
inline constexpr Colour flame = rgb(0xff9a3c);
inline constexpr Colour shield = rgb(0x6cb4ff);
inline constexpr Colour panel = rgb(0x04050e);
inline constexpr Colour grid = rgb(0x3444b0);
inline constexpr Colour wall = rgb(0x5c9cb8);
inline constexpr Colour breakable_wall = rgb(0xc8906c);
inline constexpr Colour current = rgb(0x38d8c0);
inline constexpr Colour fog = rgb(0xd048b8);
inline constexpr Colour exit = rgb(0x62ff8c);
inline constexpr Colour ally = rgb(0x6cff9c);
inline constexpr Colour relay = rgb(0xffb0e8);
inline constexpr Colour second_seat = rgb(0xd0dcff);
inline constexpr Colour rival = rgb(0xffb020);
inline constexpr Colour cloaked = rgb(0x2c4c78);
inline constexpr Colour mind = rgb(0xb89cff);
inline constexpr Colour missile = rgb(0x5c7cff);

/// Smaller rocks are faster, so they are brighter.
inline Colour rock(int size) {
    constexpr std::array<Colour, max_rock_size> by_size{rgb(0xe0b0ff), rgb(0xb898ff), rgb(0x9488ff),
                                                        rgb(0x7880f8)};
    return by_size.at(static_cast<std::size_t>(size - 1));
}

/// The colour of a score multiplier.
inline Colour heat(int multiplier) {
    return multiplier == 1
               ? dim_text
               : mix(gold, rgb(0xff6a3c), std::min(1.0f, static_cast<float>(multiplier - 2) / 6));
}

}  // namespace toroids::palette
