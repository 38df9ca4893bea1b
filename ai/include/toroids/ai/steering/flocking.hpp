// Flocking (boids), after Craig Reynolds: a weighted blend of cohesion, alignment and separation.
// Each function is linear in the neighbours, which must not include the agent itself. To steer a
// whole flock at once, use FlockSteering (flock_steering.hpp), which is several times faster.
#pragma once

#include <cstdint>
#include <span>

#include "toroids/ai/steering/behaviours.hpp"

namespace toroids::ai {

/// How separation weakens as the gap to a neighbour grows.
enum class Falloff : std::uint8_t { Linear, InverseSquare };

/// The weights of the three rules, and the reach of separation.
struct Flocking {
    float cohesion = 1;
    float alignment = 1;  ///< At zero, the group moves as a swarm of insects, not a flock.
    float separation = 1;
    float space = 50;  ///< Separation acts when the gap between two hulls is less than this.
    Falloff falloff = Falloff::Linear;
    /// Separation ignores neighbours farther than this off the heading.
    Angle half_angle = degrees(135);
};

/// Cohesion: steers towards the neighbours' mean position.
Vec2 cohere(const Space& space, const Mover& self, std::span<const Mover> neighbours,
            const Limits& limits);

/// Alignment: steers towards the neighbours' mean velocity.
Vec2 align(const Mover& self, std::span<const Mover> neighbours, const Limits& limits);

/// Separation: steers away from the neighbours that are too close.
Vec2 separate(const Space& space, const Mover& self, Angle heading,
              std::span<const Mover> neighbours, const Flocking& flocking, const Limits& limits);

/// Returns the weighted blend of cohesion, alignment and separation.
Vec2 flock(const Space& space, const Mover& self, Angle heading, std::span<const Mover> neighbours,
           const Flocking& flocking, const Limits& limits);

}  // namespace toroids::ai
