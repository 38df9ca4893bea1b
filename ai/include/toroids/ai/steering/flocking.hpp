// Flocking, after Craig Reynolds: three urges, each towards what the near neighbours are doing.
// All are linear in the neighbours, which must not include the agent itself.
#pragma once

#include <cstdint>
#include <span>

#include "toroids/ai/steering/behaviours.hpp"

namespace toroids::ai {

enum class Falloff : std::uint8_t { Linear, InverseSquare };

struct Flocking {
    float cohesion = 1;
    float alignment = 1;  ///< at zero, a flock of birds becomes a cloud of insects
    float separation = 1;
    float space = 50;  ///< the gap between hulls below which they part
    Falloff falloff = Falloff::Linear;
    Angle half_angle = degrees(135);  ///< it does not make room for what is right behind it
};

/// Towards the middle of the neighbours.
Vec2 cohere(const Torus& torus, const Mover& self, std::span<const Mover> neighbours,
            const Limits& limits);

/// Towards their mean velocity.
Vec2 align(const Mover& self, std::span<const Mover> neighbours, const Limits& limits);

/// Away from those that are too close.
Vec2 separate(const Torus& torus, const Mover& self, Angle heading,
              std::span<const Mover> neighbours, const Flocking& flocking, const Limits& limits);

/// All three, weighted.
Vec2 flock(const Torus& torus, const Mover& self, Angle heading, std::span<const Mover> neighbours,
           const Flocking& flocking, const Limits& limits);

}  // namespace toroids::ai
