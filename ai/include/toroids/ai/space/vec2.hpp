// A 2D vector: a displacement, velocity or acceleration, in world units. Positions are Points
// (space.hpp). Every function here gives a finite answer for the zero vector.
#pragma once

#include <algorithm>
#include <cmath>

#include "toroids/ai/core/portable_math.hpp"
#include "toroids/ai/space/angle.hpp"

namespace toroids::ai {

struct Vec2 {
    float x = 0;
    float y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
    friend constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
    constexpr Vec2& operator*=(float k) { return *this = *this * k; }
};

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr float length_squared(Vec2 v) { return dot(v, v); }
inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }
constexpr Vec2 lerp(Vec2 a, Vec2 b, float t) { return a + (b - a) * t; }

/// Projects `v` onto the segment from the origin to `span`. Returns how far along the segment the
/// closest point is, from 0 to 1.
constexpr float share_along(Vec2 span, Vec2 v) {
    return span == Vec2{} ? 0 : std::clamp(dot(v, span) / length_squared(span), 0.0f, 1.0f);
}

/// Returns `v` turned a quarter turn clockwise: the right-hand side of an agent facing along `v`.
constexpr Vec2 right_of(Vec2 v) { return {-v.y, v.x}; }

/// Returns `v` normalised, or `fallback` if `v` is too short to have a direction.
inline Vec2 unit(Vec2 v, Vec2 fallback = {}) {
    const float size = length(v);
    return size > 1e-6f ? v / size : fallback;
}

/// Returns `v`, truncated to `max_length` if it is longer.
inline Vec2 limited(Vec2 v, float max_length) {
    const float size = length(v);
    return size > max_length ? v * (max_length / size) : v;
}

inline Vec2 direction(Angle a) {
    const auto [sine, cosine] = portable::sin_cos(a.radians);
    return {cosine, sine};
}
inline Angle angle_of(Vec2 v) { return {portable::atan2(v.y, v.x)}; }

/// Returns whether `v` points at most `half_angle` off `facing`. It is true for the zero vector.
inline bool within_angle(Vec2 v, Angle facing, Angle half_angle) {
    return v == Vec2{} || abs(turn_between(facing, angle_of(v))) <= half_angle;
}

/// Converts `v` from a local frame, whose x axis is `forward`, to the world frame.
constexpr Vec2 along(Vec2 forward, Vec2 v) { return forward * v.x + right_of(forward) * v.y; }
inline Vec2 rotated(Vec2 v, Angle a) { return along(direction(a), v); }

}  // namespace toroids::ai
