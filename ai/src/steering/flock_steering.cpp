#include "toroids/ai/steering/flock_steering.hpp"

#include <array>
#include <bit>
#include <stdexcept>

#include "boid_rules.hpp"

namespace toroids::ai {
namespace {

float checked_flock_range(float range) {
    if (std::isnan(range) || range <= 0)
        throw std::invalid_argument("the range of a flock must be positive");
    return range;
}

// A sum of vectors in fixed point, kept as one partial sum in each lane.
struct FixedPointSum {
    simd::Unsigneds x{};
    simd::Unsigneds y{};

    void add(simd::Ints xs, simd::Ints ys) {
        x += std::bit_cast<simd::Unsigneds>(xs);
        y += std::bit_cast<simd::Unsigneds>(ys);
    }
    void add(simd::Floats xs, simd::Floats ys, float scale) {
        add(__builtin_convertvector(xs * scale, simd::Ints),
            __builtin_convertvector(ys * scale, simd::Ints));
    }
    Vec2 total(float scale) const {
        const auto of = [](simd::Unsigneds lanes) {
            return static_cast<float>(
                static_cast<std::int32_t>(lanes[0] + lanes[1] + lanes[2] + lanes[3]));
        };
        return Vec2{of(x), of(y)} / scale;
    }
};

}  // namespace

// What is the same for every boid in one call of steer().
struct FlockSteering::Constants {
    const Flocking& flocking;
    float min_cosine;
    // A neighbour's centre must be within this of a boid's hull for separation to act.
    float separation_reach;
    Vec2 step;
    // The fixed-point value of one unit of each kind of term.
    float offset_scale;
    float velocity_scale;
    float separation_scale;
};

FlockSteering::FlockSteering(const Space& space, float range)
    : space_(space), range_(checked_flock_range(range)), grid_(space, range) {}

FlockSteering::Constants FlockSteering::constants_for(std::span<const Mover> boids,
                                                      const Flocking& flocking) const {
    constexpr float min_extent = 1e-9f;
    float max_speed = min_extent;
    float max_radius = 0;
    for (const Mover& boid : boids) {
        const float speed = std::max(std::abs(boid.velocity.x), std::abs(boid.velocity.y));
        max_speed = std::max(max_speed, speed);
        max_radius = std::max(max_radius, boid.radius);
    }
    const Vec2 step{static_cast<float>(space_.x().step()), static_cast<float>(space_.y().step())};
    // No two Points are more than 2^31 steps apart on an axis.
    const float max_offset = std::min(range_, 0x1p31f * std::max(step.x, step.y));
    // The scales are as fine as they can be if a sum over every boid is to fit in 32 bits.
    const float max_term = 0x1p30f / static_cast<float>(std::bit_ceil(boids.size()));
    return {.flocking = flocking,
            .min_cosine = min_separation_cosine(flocking),
            .separation_reach = flocking.space + max_radius,
            .step = step,
            .offset_scale = max_term / std::max(min_extent, max_offset),
            .velocity_scale = max_term / max_speed,
            .separation_scale = max_term};
}

void FlockSteering::sort_into_slots(std::span<const Mover> boids, const Constants& constants) {
    grid_.rebuild(boids, [](const Mover& boid) { return boid.at; });
    const NeighbourGrid::Indices& indices = grid_.slots().indices;
    velocity_xs_.resize(indices.size());
    velocity_ys_.resize(indices.size());
    radii_.resize(indices.size());
    // A gather reads past the end of the list, so every entry must be a slot.
    near_slots_.assign(indices.size(), 0);
    for (std::size_t slot = 0; slot < boids.size(); ++slot) {
        const Mover& boid = boids[indices[slot]];
        velocity_xs_[slot] =
            static_cast<std::int32_t>(std::llrint(boid.velocity.x * constants.velocity_scale));
        velocity_ys_[slot] =
            static_cast<std::int32_t>(std::llrint(boid.velocity.y * constants.velocity_scale));
        radii_[slot] = boid.radius;
    }
}

// Cohesion and alignment are cheap, and are summed as the cells are read. Separation is costly, and
// few neighbours are near enough for it, so those are only listed there, without a branch.
[[gnu::flatten]] FlockSteering::Neighbourhood FlockSteering::sum_neighbours(
    const Mover& self, std::uint32_t own_slot, const Constants& constants) {
    constexpr float rounding_margin = 1.001f;
    const float near = rounding_margin * (constants.separation_reach + self.radius);
    const NeighbourGrid::Slots& slots = grid_.slots();
    simd::Ints counts{};
    FixedPointSum offsets;
    FixedPointSum velocities;
    std::uint32_t* near_end = near_slots_.data();
    grid_.for_each_run(self.at, range_, [&](std::uint32_t first, std::uint32_t end) {
        simd::Ints lanes = simd::Ints{0, 1, 2, 3} + static_cast<std::int32_t>(first);
        for (std::uint32_t slot = first; slot < end; slot += simd::width, lanes += simd::width) {
            const simd::Floats x = simd::steps_from(self.at.x, &slots.xs[slot]) * constants.step.x;
            const simd::Floats y = simd::steps_from(self.at.y, &slots.ys[slot]) * constants.step.y;
            const simd::Floats squared = x * x + y * y;
            const simd::Ints is_neighbour = (squared <= range_ * range_) &
                                            (lanes < static_cast<std::int32_t>(end)) &
                                            (lanes != static_cast<std::int32_t>(own_slot));
            counts -= is_neighbour;
            offsets.add(simd::masked(x, is_neighbour), simd::masked(y, is_neighbour),
                        constants.offset_scale);
            velocities.add(simd::load<simd::Ints>(&velocity_xs_[slot]) & is_neighbour,
                           simd::load<simd::Ints>(&velocity_ys_[slot]) & is_neighbour);
            const simd::Ints is_near = is_neighbour & (squared <= near * near);
#pragma GCC unroll 4
            for (std::uint32_t lane = 0; lane < simd::width; ++lane) {
                *near_end = slot + lane;
                near_end -= is_near[lane];
            }
        }
    });
    const auto near_count = static_cast<std::size_t>(near_end - near_slots_.data());
    return {static_cast<float>(counts[0] + counts[1] + counts[2] + counts[3]),
            offsets.total(constants.offset_scale), velocities.total(constants.velocity_scale),
            sum_separation(self, near_count, constants)};
}

Vec2 FlockSteering::sum_separation(const Mover& self, std::size_t near_count,
                                   const Constants& constants) const {
    const SeparationRule rule{constants.flocking, constants.min_cosine, unit(self.velocity, {1, 0}),
                              self.radius};
    const NeighbourGrid::Slots& slots = grid_.slots();
    FixedPointSum crowding;
    for (std::size_t i = 0; i < near_count; i += simd::width) {
        const auto gather = [four = &near_slots_[i]](const auto& values) {
            return std::array{values[four[0]], values[four[1]], values[four[2]], values[four[3]]};
        };
        const NeighbourVectors urges =
            rule.crowding({simd::steps_from(self.at.x, gather(slots.xs).data()) * constants.step.x,
                           simd::steps_from(self.at.y, gather(slots.ys).data()) * constants.step.y},
                          simd::load<simd::Floats>(gather(radii_).data()),
                          simd::first_lanes(static_cast<std::uint32_t>(near_count - i)));
        crowding.add(urges.x, urges.y, constants.separation_scale);
    }
    return -crowding.total(constants.separation_scale);
}

std::span<const Vec2> FlockSteering::steer(std::span<const Mover> boids, const Flocking& flocking,
                                           const Limits& limits) {
    const Constants constants = constants_for(boids, flocking);
    sort_into_slots(boids, constants);
    neighbourhoods_.resize(boids.size());
    for (std::uint32_t slot = 0; slot < boids.size(); ++slot) {
        const std::uint32_t index = grid_.slots().indices[slot];
        neighbourhoods_[index] = sum_neighbours(boids[index], slot, constants);
    }
    // A blend is one long chain of divisions. In a loop of their own, several boids' chains
    // overlap.
    accelerations_.resize(boids.size());
    for (std::size_t i = 0; i < boids.size(); ++i) {
        const auto& [count, offset_sum, velocity_sum, separation] = neighbourhoods_[i];
        accelerations_[i] =
            count == 0 ? Vec2{}
                       : blend_boid_rules(boids[i], offset_sum / count, velocity_sum / count,
                                          separation, flocking, limits);
    }
    return accelerations_;
}

}  // namespace toroids::ai
