// One player's input for one tick, and its conversion to a Command for their ship.
#pragma once

#include "sim/world/command.hpp"
#include "sim/world/world.hpp"

namespace toroids {

struct PlayerInput {
    Command command;
    /// With mouse aim or twin sticks, the direction to fly on the screen, of length at most 1.
    /// `pointer` or `aim` then says where to aim.
    Vec2 move_direction;
    std::optional<Vec2> pointer;  ///< in pixels
    std::optional<Angle> aim;
};

/// `to_pointer` is the vector on the screen from the ship to the mouse pointer.
inline Command command_for(const PlayerInput& input, const Ship& ship, const ShipType& type,
                           std::optional<Vec2> to_pointer) {
    Command command = input.command;
    const ai::Motor& motor = type.handling.motor;
    // The ship turns to the wanted direction and then thrusts, as it does under an autopilot.
    if (input.move_direction != Vec2{})
        command.controls = ai::drive(motor, ship.body.angle, input.move_direction * motor.forward,
                                     std::nullopt, tick_seconds);
    command.aim = !input.aim && to_pointer ? angle_of(*to_pointer) : input.aim;
    command.free_aim = command.aim.has_value();
    return command;
}

}  // namespace toroids
