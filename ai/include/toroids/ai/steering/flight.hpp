// The flight model: how a hull responds to its controls. If a game moves its ships with
// step_flight(), the look-ahead pilot (foresight/ace.hpp) simulates the game's own model.
#pragma once

#include "toroids/ai/steering/motor.hpp"

namespace toroids::ai {

struct FlightModel {
    Motor motor;
    float top_speed = 1;
    float drag = 0;         ///< The fraction of its speed that the hull loses per second.
    float friction = 0;     ///< The speed that the hull loses per second, however fast it goes.
    bool on_rails = false;  ///< If true, the velocity always lies along the heading.
};

struct Motion {
    Vec2 velocity;
    Angle heading;
};

/// Returns the motion after `seconds` of `controls`. The caller updates the ship's position.
Motion step_flight(const FlightModel& model, Motion motion, const Controls& controls,
                   float seconds);

}  // namespace toroids::ai
