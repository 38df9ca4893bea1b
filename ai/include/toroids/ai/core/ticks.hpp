// Simulation time, counted in fixed steps. The library never reads a clock and does not know how
// long a tick is. A time in seconds is a plain float, and is labelled as seconds.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>

namespace toroids::ai {

/// A duration, or an instant as the duration since the simulation began.
struct Ticks {
    std::int32_t count = 0;

    friend constexpr auto operator<=>(Ticks, Ticks) = default;
    friend constexpr Ticks operator+(Ticks a, Ticks b) { return {a.count + b.count}; }
    friend constexpr Ticks operator-(Ticks a, Ticks b) { return {a.count - b.count}; }
    constexpr Ticks& operator+=(Ticks other) { return *this = *this + other; }
};

/// Returns when a wait of `duration`, which is not negative, will end. A wait that would end after
/// the last tick that can be counted ends on that tick.
constexpr Ticks deadline(Ticks start, Ticks duration) {
    constexpr Ticks last{std::numeric_limits<std::int32_t>::max()};
    return start > last - duration ? last : start + duration;
}

}  // namespace toroids::ai
