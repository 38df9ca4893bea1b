// A squad's relay is what lets it call up its reserves. One ship carries it. Its squad's rules say
// who, and when to call; this enforces the rest: a call takes time, and ends with the relay.
#pragma once

#include <span>

#include "sim/stage.hpp"

namespace toroids {

class ShotCatcher;

/// What a squad's rules ask of the world. As with a Command, what cannot be done is ignored.
struct Directive {
    enum class Kind : std::uint8_t { GiveRelay, DropRelay, CallForHelp };
    Kind kind{};
    SquadId squad{};
    ShipId ship{};
    Point at;  ///< where that ship is, or died
};

void run_relays(const Stage& stage, std::span<const Directive> directives, ShotCatcher& catcher);

/// A ship has touched a relay that was lying loose.
void take_relay(const Stage& stage, const Ship& ship, const Pickup& pickup);

/// Null unless the ship carries one.
const Relay* relay_on(const World& world, const Ship& ship);

}  // namespace toroids
