// Steering behaviours, after Craig Reynolds: seek, flee, arrive, pursue, evade, wander and velocity
// matching, and also orbit. Each picks a desired velocity, and returns the acceleration that leads
// to it, in units per second squared and within the agent's limits. They ignore which way the agent
// faces: that is the motor's job (motor.hpp).
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "toroids/ai/core/random.hpp"
#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

/// An agent's movement limits. Every field but `turn_to_brake` must be positive.
struct Limits {
    float speed = 1;
    float acceleration = 1;
    /// Seconds in which to correct a small velocity error (time to target).
    float response = 0.25f;
    /// The deceleration that the agent can rely on, if that is less than `acceleration`.
    float braking = std::numeric_limits<float>::infinity();
    /// Seconds that the agent needs to turn round before it can brake.
    float turn_to_brake = 0;

    /// Returns the deceleration to plan a stop with, which leaves a safety margin.
    float planned_braking() const { return std::min(0.5f * acceleration, 0.8f * braking); }
    /// Returns the speed at which to approach a place where the agent must stop. Far from it, that
    /// is as fast as the brakes allow. Close to it, the approach is critically damped, and leaves
    /// time to turn round.
    float arrival_speed(float distance) const {
        return std::min(std::sqrt(2 * planned_braking() * distance),
                        distance / std::max(4 * response, 1.5f * turn_to_brake));
    }
};

/// Steers towards the velocity `wanted`, or as much of it as the speed limit allows.
inline Vec2 match_velocity(const Mover& self, Vec2 wanted, const Limits& limits) {
    return limited((limited(wanted, limits.speed) - self.velocity) / limits.response,
                   limits.acceleration);
}

/// Steers at full speed towards a point, the short way round.
Vec2 seek(const Space& space, const Mover& self, Point target, const Limits& limits);

/// Steers away from a point. Along an axis that wraps, the agent stops half way round rather than
/// run into the threat from the other side. At an edge it slides on, and it comes to rest in a
/// corner.
Vec2 flee(const Space& space, const Mover& self, Point threat, const Limits& limits);

/// Steers towards a target, and brakes so as to reach it with the target's velocity.
Vec2 arrive(const Space& space, const Mover& self, const Mover& target, const Limits& limits);

/// Steers towards the earliest intercept within `horizon` seconds. Where the world wraps, that may
/// be the long way round. It does not lead a target beyond an edge.
Vec2 pursue(const Space& space, const Mover& self, const Mover& target, const Limits& limits,
            float horizon);

/// Flees from the threat's predicted position at the earliest time that it could arrive, at most
/// `horizon` seconds ahead.
Vec2 evade(const Space& space, const Mover& self, const Mover& threat, const Limits& limits,
           float horizon);

/// Circles `centre` at a distance of `radius`. Where an edge cuts the circle, it follows the edge.
Vec2 orbit(const Space& space, const Mover& self, const Mover& centre, float radius, bool clockwise,
           const Limits& limits);

/// The state of wander(). The turn rate takes a random walk, which gives long curves and no jitter.
struct Wander {
    Angle course;
    Angle turn_rate;
};

/// Advances `state` by `seconds`, turning by at most `max_turn_rate` per second, and steers along
/// its course. A course that leads into an edge is reflected from it, in time to stay inside.
Vec2 wander(const Space& space, const Mover& self, Wander& state, Angle max_turn_rate,
            float seconds, Random& random, const Limits& limits);

}  // namespace toroids::ai
