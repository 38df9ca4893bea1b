#include "toroids/ai/steering/car.hpp"

#include <algorithm>

namespace toroids::ai {

Controls drive_car(const Motor& motor, Angle heading, float speed, Vec2 offset, float wanted_speed,
                   float seconds) {
    constexpr Angle behind_angle = degrees(130);
    constexpr float reverse_speed_factor = 0.5f;
    constexpr float response = 0.25f;
    const Vec2 local = rotated(offset, -heading);
    const float radius = motor.turn_radius;
    const bool behind = abs(angle_of(local)) > behind_angle && length(local) < 2.5f * radius;
    const bool too_tight = length(Vec2{local.x, std::abs(local.y) - radius}) < 0.9f * radius;
    const bool reverses = motor.reverse > 0 && (behind || too_tight);

    // When reversing to a target behind, point the tail at it. When reversing away from a target
    // inside the turning circle, swing the nose towards it.
    const Angle turn = angle_of(reverses && behind ? -local : local);
    // The highest speed at which the hull can still make its tightest turn.
    const float cornering_speed = radius * motor.turn_rate.radians;
    if (abs(turn) > half_turn / 4) wanted_speed = std::min(wanted_speed, cornering_speed);
    const float push = ((reverses ? -reverse_speed_factor : 1) * wanted_speed - speed) / response;
    const float engine = push > 0 ? motor.forward : motor.reverse;
    const float max_turn = motor.turn_rate_at(speed).radians * seconds;
    return {.thrust = engine > 0 ? std::clamp(push / engine, -1.0f, 1.0f) : 0,
            .turn = max_turn > 0 ? std::clamp(turn.radians / max_turn, -1.0f, 1.0f) : 0};
}

}  // namespace toroids::ai
