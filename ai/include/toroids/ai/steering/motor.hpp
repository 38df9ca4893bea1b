// Motor control (actuation) for a thrust-and-turn ship: it converts the acceleration that steering
// asks for into the controls that this hull has.
//
// It uses capability-sensitive steering and output filtering. A hull with only a main engine must
// point where it wants to go. A hull with side and reverse thrusters can face a target and strafe.
// In both cases an engine fires only as far as it helps.
#pragma once

#include <algorithm>
#include <optional>

#include "toroids/ai/space/vec2.hpp"

namespace toroids::ai {

/// A hull's engines. Accelerations are in units per second squared. `forward` and `turn_rate` must
/// be positive.
struct Motor {
    float forward = 1;
    float reverse = 0;
    float sideways = 0;
    Angle turn_rate = half_turn;  ///< Per second.
    /// If above zero, the hull is car-like (car.hpp), and this is the radius of its tightest turn.
    float turn_radius = 0;

    bool is_car() const { return turn_radius > 0; }
    /// Returns the turn rate that is available at this speed along the heading.
    Angle turn_rate_at(float speed) const {
        return is_car() ? std::min(turn_rate, Angle{std::abs(speed) / turn_radius}) : turn_rate;
    }

    /// Returns whether the hull can face one way and accelerate another.
    bool can_strafe() const { return sideways > 0; }
    /// Returns the deceleration that is available in any direction. A hull that strafes keeps its
    /// heading, so its weakest thruster sets this. Any other hull turns its main engine round.
    float braking() const {
        if (!can_strafe()) return forward;
        return std::min({forward, sideways, reverse > 0 ? reverse : sideways});
    }
    /// Returns the seconds that the hull needs to turn its main engine round before braking.
    float turn_to_brake() const {
        return can_strafe() || is_car() ? 0 : half_turn.radians / turn_rate.radians;
    }
};

/// Each control is from -1 to 1. Forwards, to the right and clockwise are positive.
struct Controls {
    float thrust = 0;
    float strafe = 0;
    float turn = 0;
};

/// Returns the controls for the next step of `seconds`. The ship turns towards `face` if that is
/// given, and otherwise towards the acceleration. The turn does not overshoot.
Controls drive(const Motor& motor, Angle heading, Vec2 acceleration, std::optional<Angle> face,
               float seconds);

/// Returns the acceleration that `controls` produce in the ship's frame: x is forwards, and y is to
/// the right. This is the model that drive() inverts.
inline Vec2 local_acceleration(const Motor& motor, const Controls& controls) {
    return {controls.thrust * (controls.thrust > 0 ? motor.forward : motor.reverse),
            controls.strafe * motor.sideways};
}
/// Returns the world-space acceleration that `controls` produce for a ship on this heading.
Vec2 acceleration_of(const Motor& motor, Angle heading, const Controls& controls);

}  // namespace toroids::ai
