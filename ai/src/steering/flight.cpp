#include "toroids/ai/steering/flight.hpp"

namespace toroids::ai {
namespace {

// The rate, per second, at which a ship that was knocked above its top speed loses the excess.
constexpr float overspeed_drag = 3;
// The rate, per second, at which a car-like hull loses sideways speed.
constexpr float car_grip = 5;

}  // namespace

Motion step_flight(const FlightModel& model, Motion motion, const Controls& controls,
                   float seconds) {
    const Motor& motor = model.motor;
    auto [velocity, heading] = motion;
    const Vec2 forward = direction(heading);
    const float excess = std::max(0.0f, length(velocity) - model.top_speed);
    if (model.friction > 0) velocity -= limited(velocity, model.friction * seconds);
    velocity += along(forward, local_acceleration(motor, controls)) * seconds;
    velocity *= 1 - model.drag * seconds;
    velocity = limited(velocity, model.top_speed + excess * (1 - overspeed_drag * seconds));

    const float ahead = dot(velocity, forward);
    const Angle turn = motor.turn_rate_at(ahead) * (controls.turn * seconds);
    heading = wrapped(heading + turn);
    if (model.on_rails) return {direction(heading) * ahead, heading};
    if (motor.is_car()) {
        // The velocity turns with the heading, and any sideways part of it decays quickly.
        const Vec2 side = right_of(direction(heading));
        velocity = rotated(velocity, turn);
        velocity -= side * (dot(velocity, side) * car_grip * seconds);
    }
    return {velocity, heading};
}

}  // namespace toroids::ai
