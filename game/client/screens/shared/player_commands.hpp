// Turns what the players are pressing into the commands for one tick.
#pragma once

#include <functional>

#include "client/input/input_devices.hpp"
#include "match/match.hpp"

namespace toroids {

using SeatCommands = std::array<Command, max_seats>;

/// For each seat, the upgrade that has been chosen and has yet to be sent in a command.
using UpgradePicks = std::array<std::optional<std::uint8_t>, max_seats>;

/// Gives the offset from a point in the arena to a pixel, as the screen shows the two.
using PointerOffset = std::function<Vec2(Point from, Vec2 pixel)>;

/// Unless `picks` is null, the pick of each seat that has a ship is moved into its command. A
/// seat that a program flies gets an empty command.
SeatCommands commands_from(const PlayerInputs& inputs, const Match& match,
                           const PointerOffset& offset_to_pointer, UpgradePicks* picks);

/// Whether a person, and not an autopilot, flies at least one seat.
bool has_human_pilot(const Match& match);

}  // namespace toroids
