// Motor control for a car-like hull (Motor::turn_radius): it goes where it points, cannot turn at
// rest, and turns wider the faster it goes. So it is told a place, and not an acceleration.
#pragma once

#include "toroids/ai/steering/motor.hpp"

namespace toroids::ai {

/// The controls for the next step of `seconds`, towards a place at `offset`. `speed` is along the
/// heading, and negative in reverse. It backs up to a place that is close behind it, and backs away
/// from one that is inside its turning circle.
Controls drive_car(const Motor& motor, Angle heading, float speed, Vec2 offset, float wanted_speed,
                   float seconds);

}  // namespace toroids::ai
