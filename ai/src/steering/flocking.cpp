#include "toroids/ai/steering/flocking.hpp"

#include "toroids/ai/steering/blending.hpp"

namespace toroids::ai {

Vec2 cohere(const Space& space, const Mover& self, std::span<const Mover> neighbours,
            const Limits& limits) {
    if (neighbours.empty()) return {};
    Vec2 sum;
    for (const Mover& other : neighbours) sum += space.displacement(self.at, other.at);
    // Cohesion is a spring, at full strength when the mean position is one second's flight away.
    const Vec2 middle = sum / static_cast<float>(neighbours.size());
    return limited(middle / limits.speed, 1) * limits.acceleration;
}

Vec2 align(const Mover& self, std::span<const Mover> neighbours, const Limits& limits) {
    if (neighbours.empty()) return {};
    Vec2 sum;
    for (const Mover& other : neighbours) sum += other.velocity;
    return match_velocity(self, sum / static_cast<float>(neighbours.size()), limits);
}

Vec2 separate(const Space& space, const Mover& self, Angle heading,
              std::span<const Mover> neighbours, const Flocking& flocking, const Limits& limits) {
    // The inverse-square falloff reaches full strength at this fraction of Flocking::space.
    constexpr float closest = 0.3f;
    const Vec2 ahead = direction(heading);
    // One cosine for the flock is much cheaper than an angle for each neighbour. A full circle uses
    // -2, so that rounding cannot leave a blind spot.
    const float min_cosine =
        flocking.half_angle < full_turn / 2 ? std::cos(flocking.half_angle.radians) : -2;
    Vec2 sum;
    for (const Mover& other : neighbours) {
        const Vec2 offset = space.displacement(self.at, other.at);
        const float distance = length(offset);
        const float gap = std::max(0.0f, distance - self.radius - other.radius);
        if (gap >= flocking.space || dot(offset, ahead) < min_cosine * distance) continue;
        const float share = gap / flocking.space;
        const float nearness = closest / std::max(share, closest);
        sum -= unit(offset, ahead) *
               (flocking.falloff == Falloff::Linear ? 1 - share : nearness * nearness);
    }
    return limited(sum, 1) * limits.acceleration;
}

Vec2 flock(const Space& space, const Mover& self, Angle heading, std::span<const Mover> neighbours,
           const Flocking& flocking, const Limits& limits) {
    return blend_weighted(
        {{cohere(space, self, neighbours, limits), flocking.cohesion},
         {align(self, neighbours, limits), flocking.alignment},
         {separate(space, self, heading, neighbours, flocking, limits), flocking.separation}},
        limits.acceleration);
}

}  // namespace toroids::ai
