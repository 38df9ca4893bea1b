// Motor control for a car-like (non-holonomic) hull, which is one with a Motor::turn_radius. It
// moves along its heading, cannot turn at rest, and turns wider the faster it goes. So its input is
// a target position, and not an acceleration.
#pragma once

#include "toroids/ai/steering/motor.hpp"

namespace toroids::ai {

/// Returns the controls for the next step of `seconds`, towards a target at `offset`. `speed` is
/// along the heading, and negative in reverse. The hull reverses towards a target that is close
/// behind it, and reverses away from a target that is inside its turning circle.
Controls drive_car(const Motor& motor, Angle heading, float speed, Vec2 offset, float wanted_speed,
                   float seconds);

}  // namespace toroids::ai
