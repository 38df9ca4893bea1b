// Collision avoidance, obstacle avoidance and wall avoidance. Obstacles are found by predicting the
// time of contact, and not with a whisker (a feeler ray), so an agent sees a rock that is closing
// from the side, or coming round from across a seam. The edges of a bounded space count as walls.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/space/walls.hpp"
#include "toroids/ai/steering/motor.hpp"

namespace toroids::ai {

/// How far ahead, and how widely, to avoid obstacles.
struct AvoidanceParams {
    float horizon = 1;  ///< Seconds to look ahead. It must be positive.
    float margin = 0;   ///< The clearance to keep from obstacles.
};

struct Threat {
    std::size_t index = 0;  ///< The index of the obstacle.
    float seconds = 0;      ///< The time until contact.
};

/// Returns the obstacle that `self` will hit first. An obstacle that is moving away is no threat.
std::optional<Threat> first_threat(const Space& space, const Mover& self,
                                   std::span<const Mover> obstacles, const AvoidanceParams& params);

/// Returns the sum of a sidestep from every predicted collision, each just strong enough to clear
/// it, truncated to `max_acceleration`. It is zero when the way is clear. Blend it in at a higher
/// priority than the agent's goal.
Vec2 avoid(const Space& space, const Mover& self, std::span<const Mover> obstacles,
           const AvoidanceParams& params, float max_acceleration, DebugSink debug = {});

/// Returns an acceleration away from the wall or edge that `self` is flying into, once stopping
/// short of the wall would take a deceleration of `braking` or more. It is at most
/// `max_acceleration`, and is zero for a ship that will turn in time, or fits through a gap.
Vec2 avoid_walls(const Space& space, const Mover& self, std::span<const Wall> walls, float margin,
                 float braking, float max_acceleration, DebugSink debug = {});

/// Emergency avoidance, for when a sidestep is not enough. Simulates a ring of escape directions,
/// each with the turn that this motor would need, and returns the acceleration of the one with the
/// best clearance: zero if coasting is best. A ship with side thrusters is assumed to keep its
/// heading. It costs about 200 distance checks for each obstacle.
Vec2 escape(const Space& space, const Mover& self, Angle heading, const Motor& motor,
            std::span<const Mover> obstacles, std::span<const Wall> walls,
            const AvoidanceParams& params, DebugSink debug = {});

}  // namespace toroids::ai
