// What a person's hands are doing, and the Command that this makes for their ship.
#pragma once

#include "sim/world/command.hpp"
#include "sim/world/world.hpp"

namespace toroids {

struct PlayerInput {
    Command command;
    /// With a mouse or two sticks: the way to fly on the screen, at most one long, and where to
    /// aim.
    Vec2 course;
    std::optional<Vec2> pointer;  ///< in pixels
    std::optional<Angle> aim;
};

/// `to_pointer` is from the ship to the helm's pointer, as the screen shows them.
inline Command command_for(const PlayerInput& helm, const Ship& ship, const ShipType& type,
                           std::optional<Vec2> to_pointer) {
    Command command = helm.command;
    const ai::Motor& motor = type.handling.motor;
    // It turns to its course and then burns, as it does for an autopilot.
    if (helm.course != Vec2{})
        command.controls = ai::drive(motor, ship.body.angle, helm.course * motor.forward,
                                     std::nullopt, tick_seconds);
    command.aim = !helm.aim && to_pointer ? angle_of(*to_pointer) : helm.aim;
    command.free_aim = command.aim.has_value();
    return command;
}

}  // namespace toroids
