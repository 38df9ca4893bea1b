// SIMD vectors of four lanes, in the portable vector extensions of GCC and Clang. Arithmetic works
// lane by lane, and rounds as scalar arithmetic does. A comparison gives a mask, which is -1 in
// each lane where it is true.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace toroids::ai::simd {

inline constexpr std::uint32_t width = 4;

using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
using Unsigneds = std::uint32_t __attribute__((vector_size(16)));

template <class Vector, class Lane>
Vector load(const Lane* first) {
    Vector lanes;
    std::memcpy(&lanes, first, sizeof lanes);
    return lanes;
}

/// Returns a mask of the first `count` lanes.
inline Ints first_lanes(std::uint32_t count) {
    return Ints{0, 1, 2, 3} < static_cast<std::int32_t>(count);
}

/// Returns `values`, with zero in each lane that is not in `mask`.
inline Floats masked(Floats values, Ints mask) {
    return std::bit_cast<Floats>(std::bit_cast<Ints>(values) & mask);
}

inline Floats sqrt(Floats values) {
    return Floats{std::sqrt(values[0]), std::sqrt(values[1]), std::sqrt(values[2]),
                  std::sqrt(values[3])};
}

/// Returns the signed steps from the coordinate `from` to each of four coordinates of Points.
inline Floats steps_from(std::uint32_t from, const std::uint32_t* first) {
    return __builtin_convertvector(std::bit_cast<Ints>(load<Unsigneds>(first) - from), Floats);
}

}  // namespace toroids::ai::simd
