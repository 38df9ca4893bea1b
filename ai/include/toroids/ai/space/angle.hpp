// An angle that carries its unit. Zero points along +x, and a positive angle turns towards +y,
// which is clockwise on a screen. Arithmetic does not wrap; call wrapped() or turn_between() where
// that matters.
#pragma once

#include <cmath>
#include <compare>
#include <numbers>

namespace toroids::ai {

struct Angle {
    float radians = 0;

    constexpr float in_degrees() const { return radians * (180 / std::numbers::pi_v<float>); }

    friend constexpr auto operator<=>(Angle, Angle) = default;
    friend constexpr Angle operator+(Angle a, Angle b) { return {a.radians + b.radians}; }
    friend constexpr Angle operator-(Angle a, Angle b) { return {a.radians - b.radians}; }
    friend constexpr Angle operator-(Angle a) { return {-a.radians}; }
    friend constexpr Angle operator*(Angle a, float k) { return {a.radians * k}; }
    friend constexpr Angle operator/(Angle a, float k) { return {a.radians / k}; }
    friend constexpr float operator/(Angle a, Angle b) { return a.radians / b.radians; }
};

inline constexpr Angle half_turn{std::numbers::pi_v<float>};
inline constexpr Angle full_turn = half_turn * 2;

constexpr Angle degrees(float amount) { return half_turn * (amount / 180); }

inline Angle abs(Angle a) { return {std::abs(a.radians)}; }

/// Returns the same direction as an angle within half a turn of zero.
inline Angle wrapped(Angle a) {
    return abs(a) <= half_turn ? a : Angle{std::remainder(a.radians, full_turn.radians)};
}

/// Returns the shortest signed turn from `from` to `to`.
inline Angle turn_between(Angle from, Angle to) { return wrapped(to - from); }

}  // namespace toroids::ai
