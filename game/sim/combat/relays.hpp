// A relay is an item, carried by one ship, that lets a squad call its reserves. The squad's rules
// choose the carrier and when to call. This system enforces the rest: a call takes time, and is
// cancelled if the relay is lost.
#pragma once

#include <span>

#include "sim/step_context.hpp"

namespace toroids {

class ShotCatcher;

/// A request from a squad's rules. As with a Command, an impossible request is ignored.
struct RelayCommand {
    enum class Kind : std::uint8_t { GiveRelay, DropRelay, CallForHelp };
    Kind kind{};
    SquadId squad{};
    ShipId ship{};
    Point at;  ///< Where `ship` is, or where it was destroyed.
};

void run_relays(const StepContext& stage, std::span<const RelayCommand> directives,
                ShotCatcher& catcher);

/// Handles a ship touching a loose relay: its own squad recovers it, and an enemy steals it.
void take_relay(const StepContext& stage, const Ship& ship, const Pickup& pickup);

/// Returns null unless the ship carries its squad's relay.
const SquadRelay* relay_on(const World& world, const Ship& ship);

}  // namespace toroids
