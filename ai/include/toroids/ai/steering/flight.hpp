// How a hull answers its controls. A game that moves its ships with step_flight() gives a pilot
// who looks ahead (foresight/ace.hpp) a model that is never out of date.
#pragma once

#include "toroids/ai/steering/motor.hpp"

namespace toroids::ai {

struct FlightModel {
    Motor motor;
    float top_speed = 1;
    float drag = 0;         ///< the share of its speed lost each second
    float friction = 0;     ///< and the speed lost each second, however fast it goes
    bool on_rails = false;  ///< its velocity always lies along its heading
};

struct Motion {
    Vec2 velocity;
    Angle heading;
};

/// The motion after `seconds` of `controls`. Moving the ship is left to the caller.
Motion step_flight(const FlightModel& model, Motion motion, const Controls& controls,
                   float seconds);

}  // namespace toroids::ai
