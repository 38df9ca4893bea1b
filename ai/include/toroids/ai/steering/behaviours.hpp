// Steering behaviours, after Craig Reynolds. Each picks a velocity that the agent would like, and
// returns the acceleration that leads to it, in units a second squared and within the agent's
// limits. They take no account of which way the agent faces: that is the motor's job (motor.hpp).
#pragma once

#include <algorithm>
#include <limits>

#include "toroids/ai/core/random.hpp"
#include "toroids/ai/space/torus.hpp"

namespace toroids::ai {

/// The first four are positive.
struct Limits {
    float speed = 1;
    float acceleration = 1;
    float response = 0.25f;  ///< seconds in which to close a small gap in velocity
    /// The deceleration that it can count on, if that is less than `acceleration`.
    float braking = std::numeric_limits<float>::infinity();
    float turn_to_brake = 0;  ///< seconds that it needs to turn round before it can brake

    /// The deceleration to plan a stop with. It leaves some in hand.
    float planned_braking() const { return std::min(0.5f * acceleration, 0.8f * braking); }
};

Vec2 match_velocity(const Mover& self, Vec2 wanted, const Limits& limits);

/// Full speed towards a point, the short way.
Vec2 seek(const Torus& torus, const Mover& self, Point target, const Limits& limits);

/// Away from a point. On a torus nothing is farther off than the antipode, so it comes to rest
/// there rather than run into the threat from the other side.
Vec2 flee(const Torus& torus, const Mover& self, Point threat, const Limits& limits);

/// Towards a target, braking so as to meet it at its own velocity.
Vec2 arrive(const Torus& torus, const Mover& self, const Mover& target, const Limits& limits);

/// Towards the earliest meeting within `horizon` seconds, which may be the long way round.
Vec2 pursue(const Torus& torus, const Mover& self, const Mover& target, const Limits& limits,
            float horizon);

/// Away from where the threat will be when it could arrive, at most `horizon` seconds on.
Vec2 evade(const Torus& torus, const Mover& self, const Mover& threat, const Limits& limits,
           float horizon);

/// Round `centre` at `radius`: clockwise when `clockwise` is set.
Vec2 orbit(const Torus& torus, const Mover& self, const Mover& centre, float radius, bool clockwise,
           const Limits& limits);

/// A course whose rate of turn takes a random walk, which gives long curves and not a jitter.
struct Wander {
    Angle course;
    Angle turn_rate;
};

/// Advances `state` by `seconds`, turning at most `max_turn_rate` a second.
Vec2 wander(const Mover& self, Wander& state, Angle max_turn_rate, float seconds, Random& random,
            const Limits& limits);

}  // namespace toroids::ai
