// Simulation time, counted in fixed steps. The library never reads a clock and does not know how
// long a tick is. A time in seconds is a plain float, and is labelled as seconds.
#pragma once

#include <compare>
#include <cstdint>

namespace toroids::ai {

/// A duration, or an instant as the duration since the simulation began.
struct Ticks {
    std::int32_t count = 0;

    friend constexpr auto operator<=>(Ticks, Ticks) = default;
    friend constexpr Ticks operator+(Ticks a, Ticks b) { return {a.count + b.count}; }
    friend constexpr Ticks operator-(Ticks a, Ticks b) { return {a.count - b.count}; }
    constexpr Ticks& operator+=(Ticks other) { return *this = *this + other; }
};

}  // namespace toroids::ai
