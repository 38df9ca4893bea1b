// Builds each seat's command.
#include "client/screens/shared/player_commands.hpp"

#include <algorithm>
#include <utility>

namespace toroids {

SeatCommands commands_from(const PlayerInputs& inputs, const Match& match,
                           const PointerOffset& offset_to_pointer, UpgradePicks* picks) {
    SeatCommands commands;
    for (std::size_t seat = 0; seat < commands.size(); ++seat) {
        const Ship* ship = match.world.player_ship(static_cast<PlayerSeat>(seat));
        if (ship == nullptr || is_flown_by_program(match, *ship)) continue;
        const PlayerInput& input = inputs.at(seat);
        std::optional<Vec2> to_pointer;
        if (input.pointer) to_pointer = offset_to_pointer(ship->body.at, *input.pointer);
        Command& command = commands.at(seat);
        command = command_for(input, *ship, type_of(*ship, *match.content), to_pointer);
        if (picks != nullptr) command.upgrade_pick = std::exchange(picks->at(seat), std::nullopt);
    }
    return commands;
}

bool has_human_pilot(const Match& match) {
    return !std::ranges::all_of(match.pilots, [](auto pilot) { return pilot.has_value(); });
}

}  // namespace toroids
