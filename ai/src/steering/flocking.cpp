#include "toroids/ai/steering/flocking.hpp"

#include "boid_rules.hpp"

namespace toroids::ai {

Vec2 cohere(const Space& space, const Mover& self, std::span<const Mover> neighbours,
            const Limits& limits) {
    if (neighbours.empty()) return {};
    Vec2 sum;
    for (const Mover& other : neighbours) sum += space.displacement(self.at, other.at);
    return cohesion_towards(sum / static_cast<float>(neighbours.size()), limits);
}

Vec2 align(const Mover& self, std::span<const Mover> neighbours, const Limits& limits) {
    if (neighbours.empty()) return {};
    Vec2 sum;
    for (const Mover& other : neighbours) sum += other.velocity;
    return match_velocity(self, sum / static_cast<float>(neighbours.size()), limits);
}

Vec2 separate(const Space& space, const Mover& self, Angle heading,
              std::span<const Mover> neighbours, const Flocking& flocking, const Limits& limits) {
    const Vec2 ahead = direction(heading);
    const float min_cosine = min_separation_cosine(flocking);
    Vec2 sum;
    for (const Mover& other : neighbours) {
        const Vec2 offset = space.displacement(self.at, other.at);
        const float distance = length(offset);
        const float gap = std::max(0.0f, distance - self.radius - other.radius);
        if (gap >= flocking.space || dot(offset, ahead) < min_cosine * distance) continue;
        const float share = gap / flocking.space;
        const float nearness = full_separation_share / std::max(share, full_separation_share);
        sum -= unit(offset, ahead) *
               (flocking.falloff == Falloff::Linear ? 1 - share : nearness * nearness);
    }
    return limited(sum, 1) * limits.acceleration;
}

// This makes one pass for all three rules. It adds in the same order, so its bits are the same.
Vec2 flock(const Space& space, const Mover& self, Angle heading, std::span<const Mover> neighbours,
           const Flocking& flocking, const Limits& limits) {
    if (neighbours.empty()) return {};
    const SeparationRule rule{flocking, min_separation_cosine(flocking), direction(heading),
                              self.radius};
    Vec2 offset_sum;
    Vec2 velocity_sum;
    Vec2 separation;
    for (std::size_t first = 0; first < neighbours.size(); first += simd::width) {
        const auto count = static_cast<std::uint32_t>(
            std::min<std::size_t>(simd::width, neighbours.size() - first));
        NeighbourVectors offsets;
        simd::Floats radii{};
#pragma GCC unroll 4
        for (std::uint32_t lane = 0; lane < simd::width; ++lane) {
            if (lane == count) break;
            const Mover& other = neighbours[first + lane];
            const Vec2 offset = space.displacement(self.at, other.at);
            offset_sum += offset;
            velocity_sum += other.velocity;
            offsets.x[lane] = offset.x;
            offsets.y[lane] = offset.y;
            radii[lane] = other.radius;
        }
        const NeighbourVectors crowding = rule.crowding(offsets, radii, simd::first_lanes(count));
#pragma GCC unroll 4
        for (std::uint32_t lane = 0; lane < simd::width; ++lane)
            separation -= Vec2{crowding.x[lane], crowding.y[lane]};
    }
    const auto count = static_cast<float>(neighbours.size());
    return blend_boid_rules(self, offset_sum / count, velocity_sum / count, separation, flocking,
                            limits);
}

}  // namespace toroids::ai
