#include "toroids/ai/steering/motor.hpp"

#include <algorithm>

namespace toroids::ai {
namespace {

// The ship does not turn for an acceleration below this fraction of the main engine's.
constexpr float dead_zone = 0.08f;
// The cosine of about 45 degrees. Thrust is cut if the result would be farther than that off the
// desired acceleration, as it would do more harm than good.
constexpr float min_alignment = 0.7f;

float throttle(float wanted, float available) {
    return available > 0 ? std::clamp(wanted / available, -1.0f, 1.0f) : 0;
}

}  // namespace

Controls drive(const Motor& motor, Angle heading, Vec2 acceleration, std::optional<Angle> face,
               float seconds) {
    if (!face && length(acceleration) > dead_zone * motor.forward) face = angle_of(acceleration);
    const Vec2 forward = direction(heading);
    const Vec2 local = along({forward.x, -forward.y}, acceleration);
    Controls controls{
        .thrust = throttle(local.x, local.x > 0 ? motor.forward : motor.reverse),
        .strafe = throttle(local.y, motor.sideways),
        .turn = throttle(turn_between(heading, face.value_or(heading)).radians,
                         motor.turn_rate.radians * seconds),
    };
    if (dot(unit(along(forward, local_acceleration(motor, controls))), unit(acceleration)) <
        min_alignment) {
        controls.thrust = 0;
    }
    return controls;
}

Vec2 acceleration_of(const Motor& motor, Angle heading, const Controls& controls) {
    return rotated(local_acceleration(motor, controls), heading);
}

}  // namespace toroids::ai
