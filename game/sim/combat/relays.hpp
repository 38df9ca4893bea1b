// A relay is an item, carried by one ship, that lets a squad call its reserves. The squad's rules
// choose the carrier and when to call. This system enforces the rest: a call takes time, and is
// cancelled if the relay is lost.
#pragma once

#include <span>

#include "sim/step_context.hpp"

namespace toroids {

class ShotInterceptor;

/// A request from a squad's rules. As with a Command, an impossible request is ignored.
struct RelayCommand {
    enum class Kind : std::uint8_t { GiveRelay, DropRelay, CallForHelp };
    Kind kind{};
    SquadId squad{};
    ShipId ship{};
    Point at;  ///< Where `ship` is, or where it was destroyed.
};

void update_relays(const StepContext& context, std::span<const RelayCommand> relay_commands,
                   ShotInterceptor& catcher);

/// Handles a ship touching a loose relay: its own squad recovers it, and an enemy steals it.
void collect_relay(const StepContext& context, const Ship& ship, const Pickup& pickup);

/// Returns null unless the ship carries its squad's relay.
const SquadRadioRelay* relay_carried_by(const World& world, const Ship& ship);

}  // namespace toroids
