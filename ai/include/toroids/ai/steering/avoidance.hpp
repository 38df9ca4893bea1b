// Not hitting things. These methods look ahead in time, not along a whisker, so they see a rock
// that is closing from the side, or coming round from across the seam.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/space/walls.hpp"
#include "toroids/ai/steering/motor.hpp"

namespace toroids::ai {

struct AvoidanceParams {
    float horizon = 1;  ///< seconds to look ahead; positive
    float margin = 0;   ///< the gap to keep
};

struct Threat {
    std::size_t index = 0;  ///< into the obstacles
    float seconds = 0;
};

/// The obstacle that `self` will meet first. One that is already drawing away is no threat.
std::optional<Threat> first_threat(const Torus& torus, const Mover& self,
                                   std::span<const Mover> obstacles,
                                   const AvoidanceParams& caution);

/// A sidestep from every coming collision, each just strong enough to clear it, and at most
/// `most` in all. Zero when the way is clear. Blend it in ahead of the agent's goal.
Vec2 avoid(const Torus& torus, const Mover& self, std::span<const Mover> obstacles,
           const AvoidanceParams& caution, float most, DebugSink debug = {});

/// A push off the wall that `self` is flying into, once stopping short of it would take `braking`
/// or more, and at most `most`. It leaves alone a ship that will turn in time, or fits through a
/// gap.
Vec2 avoid_walls(const Torus& torus, const Mover& self, std::span<const Wall> walls, float margin,
                 float braking, float most, DebugSink debug = {});

/// For when a sidestep is not enough. Flies a ring of escapes in imagination, each with the turn
/// that this motor would need, and returns the acceleration of the one that stays clearest: zero
/// if coasting is best. A ship with side thrusters is taken to keep its heading. About 200 distance
/// checks for each obstacle.
Vec2 escape(const Torus& torus, const Mover& self, Angle heading, const Motor& motor,
            std::span<const Mover> obstacles, std::span<const Wall> walls,
            const AvoidanceParams& caution, DebugSink debug = {});

}  // namespace toroids::ai
