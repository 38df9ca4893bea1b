// A squad's relay is what lets it call up its reserves. One ship carries it. Its squad's rules say
// who, and when to call; this enforces the rest: a call takes time, and ends with the relay.
#pragma once

#include <span>

#include "sim/step_context.hpp"

namespace toroids {

class ShotCatcher;

/// What a squad's rules ask of the world. As with a Command, what cannot be done is ignored.
struct RelayCommand {
    enum class Kind : std::uint8_t { GiveRelay, DropRelay, CallForHelp };
    Kind kind{};
    SquadId squad{};
    ShipId ship{};
    Point at;  ///< where that ship is, or died
};

void run_relays(const StepContext& stage, std::span<const RelayCommand> directives,
                ShotCatcher& catcher);

/// A ship has touched a relay that was lying loose.
void take_relay(const StepContext& stage, const Ship& ship, const Pickup& pickup);

/// Null unless the ship carries one.
const SquadRelay* relay_on(const World& world, const Ship& ship);

}  // namespace toroids
