#include "toroids/ai/steering/flocking.hpp"

#include "toroids/ai/steering/blending.hpp"

namespace toroids::ai {

Vec2 cohere(const Torus& torus, const Mover& self, std::span<const Mover> neighbours,
            const Limits& limits) {
    if (neighbours.empty()) return {};
    Vec2 sum;
    for (const Mover& other : neighbours) sum += torus.displacement(self.at, other.at);
    // A spring, at full stretch when the middle is a second's flight away.
    const Vec2 middle = sum / static_cast<float>(neighbours.size());
    return limited(middle / limits.speed, 1) * limits.acceleration;
}

Vec2 align(const Mover& self, std::span<const Mover> neighbours, const Limits& limits) {
    if (neighbours.empty()) return {};
    Vec2 sum;
    for (const Mover& other : neighbours) sum += other.velocity;
    return match_velocity(self, sum / static_cast<float>(neighbours.size()), limits);
}

Vec2 separate(const Torus& torus, const Mover& self, Angle heading,
              std::span<const Mover> neighbours, const Flocking& flocking, const Limits& limits) {
    // The inverse square reaches full strength at this share of the space.
    constexpr float closest = 0.3f;
    Vec2 sum;
    for (const Mover& other : neighbours) {
        const Vec2 offset = torus.displacement(self.at, other.at);
        const float gap = std::max(0.0f, length(offset) - self.radius - other.radius);
        if (gap >= flocking.space || !within_angle(offset, heading, flocking.half_angle)) continue;
        const float share = gap / flocking.space;
        const float nearness = closest / std::max(share, closest);
        sum -= unit(offset, direction(heading)) *
               (flocking.falloff == Falloff::Linear ? 1 - share : nearness * nearness);
    }
    return limited(sum, 1) * limits.acceleration;
}

Vec2 flock(const Torus& torus, const Mover& self, Angle heading, std::span<const Mover> neighbours,
           const Flocking& flocking, const Limits& limits) {
    return blend_weighted(
        {{cohere(torus, self, neighbours, limits), flocking.cohesion},
         {align(self, neighbours, limits), flocking.alignment},
         {separate(torus, self, heading, neighbours, flocking, limits), flocking.separation}},
        limits.acceleration);
}

}  // namespace toroids::ai
