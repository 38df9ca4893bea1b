// The parts of the flocking rules that flock() and FlockSteering share.
#pragma once

#include "toroids/ai/detail/simd.hpp"
#include "toroids/ai/steering/flocking.hpp"

namespace toroids::ai {

/// The inverse-square falloff reaches full strength at this fraction of Flocking::space.
inline constexpr float full_separation_share = 0.3f;

/// One cosine for the flock is much cheaper than an angle for each neighbour. A full circle uses
/// -2, so that rounding cannot leave a blind spot.
inline float min_separation_cosine(const Flocking& flocking) {
    return flocking.half_angle < half_turn ? portable::cos(flocking.half_angle.radians) : -2;
}

/// Cohesion is a spring, at full strength when the mean position is one second's flight away.
inline Vec2 cohesion_towards(Vec2 mean_offset, const Limits& limits) {
    return limited(mean_offset / limits.speed, 1) * limits.acceleration;
}

/// One vector for each of four neighbours.
struct NeighbourVectors {
    simd::Floats x{};
    simd::Floats y{};
};

/// The rule of separate(), for four neighbours at a time and with no branches. It rounds alike.
struct SeparationRule {
    const Flocking& flocking;
    float min_cosine = 0;
    Vec2 ahead;
    float radius = 0;

    /// Returns the vectors towards the neighbours, each as long as the urge to avoid that one. A
    /// lane that is not in `mask` is zero.
    NeighbourVectors crowding(NeighbourVectors offset, simd::Floats radii, simd::Ints mask) const {
        const simd::Floats distance = simd::sqrt(offset.x * offset.x + offset.y * offset.y);
        const simd::Floats between = distance - radius - radii;
        const simd::Floats gap = simd::masked(between, between > 0);
        mask &= (gap < flocking.space) &
                (offset.x * ahead.x + offset.y * ahead.y >= min_cosine * distance);
        const simd::Floats share = gap / flocking.space;
        simd::Floats strength = 1 - share;
        if (flocking.falloff == Falloff::InverseSquare) {
            const simd::Floats full = simd::Floats{} + full_separation_share;
            const simd::Floats nearness = full / (share < full ? full : share);
            strength = nearness * nearness;
        }
        const simd::Ints is_apart = distance > 1e-6f;
        const simd::Floats x = is_apart ? offset.x / distance : simd::Floats{} + ahead.x;
        const simd::Floats y = is_apart ? offset.y / distance : simd::Floats{} + ahead.y;
        return {simd::masked(x * strength, mask), simd::masked(y * strength, mask)};
    }
};

/// Returns the weighted blend of the three rules, given what each needs of the neighbours.
inline Vec2 blend_boid_rules(const Mover& self, Vec2 mean_offset, Vec2 mean_velocity,
                             Vec2 separation, const Flocking& flocking, const Limits& limits) {
    Vec2 sum;
    sum += cohesion_towards(mean_offset, limits) * flocking.cohesion;
    sum += match_velocity(self, mean_velocity, limits) * flocking.alignment;
    sum += limited(separation, 1) * limits.acceleration * flocking.separation;
    return limited(sum, limits.acceleration);
}

}  // namespace toroids::ai
