// Motor control for a thrust-and-turn ship: from the acceleration that steering wants to the
// controls that this hull has.
//
// It is capability-aware. A hull with only a main engine must point where it wants to go. One with
// side and reverse thrusters can face a target and slide. Either way the output is filtered: an
// engine fires only as far as it helps.
#pragma once

#include <algorithm>
#include <optional>

#include "toroids/ai/space/vec2.hpp"

namespace toroids::ai {

/// Accelerations, in units a second squared. `forward` and `turn_rate` are positive.
struct Motor {
    float forward = 1;
    float reverse = 0;
    float sideways = 0;
    Angle turn_rate = half_turn;  ///< a second
    float turn_radius = 0;  ///< above zero it is car-like (car.hpp), and this is its tightest turn

    bool is_car() const { return turn_radius > 0; }
    /// How fast it can turn at this speed along its heading.
    Angle turn_rate_at(float speed) const {
        return is_car() ? std::min(turn_rate, Angle{std::abs(speed) / turn_radius}) : turn_rate;
    }

    /// Whether it can face one way and push another.
    bool can_strafe() const { return sideways > 0; }
    /// The deceleration that it has in any direction. A hull that strafes keeps its heading, so
    /// that is its weakest thruster's. Any other turns its main engine round.
    float braking() const {
        if (!can_strafe()) return forward;
        return std::min({forward, sideways, reverse > 0 ? reverse : sideways});
    }
    /// How long that turn takes, in seconds.
    float turn_to_brake() const {
        return can_strafe() || is_car() ? 0 : half_turn.radians / turn_rate.radians;
    }
};

/// Each from -1 to 1: ahead, to starboard and clockwise are positive.
struct Controls {
    float thrust = 0;
    float strafe = 0;
    float turn = 0;
};

/// The controls for the next step of `seconds`. The ship turns to `face` if that is given, and
/// otherwise to the acceleration. It does not overshoot.
Controls drive(const Motor& motor, Angle heading, Vec2 acceleration, std::optional<Angle> face,
               float seconds);

/// The acceleration that `controls` produce, ahead and to starboard: the model that drive()
/// inverts.
inline Vec2 push_of(const Motor& motor, const Controls& controls) {
    return {controls.thrust * (controls.thrust > 0 ? motor.forward : motor.reverse),
            controls.strafe * motor.sideways};
}
/// The same, for a ship on this heading.
Vec2 acceleration_of(const Motor& motor, Angle heading, const Controls& controls);

}  // namespace toroids::ai
