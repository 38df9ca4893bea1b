// Builds the Frame that presents the current state of a match.
#pragma once

#include "match/match.hpp"
#include "view/frame.hpp"

namespace toroids {

/// `report` must be that of the tick which produced the current state of `match`.
Frame compose_frame(const Match& match, const TickReport& report, ai::Layers overlays,
                    std::optional<ShipId> only_ship = {},
                    const std::optional<SpectatorViewport>& spectator_view = {});

/// Returns the colour of the ship's type, unless that would hide which team the ship is on.
Colour ship_colour(const GameContent& content, const ShipIdentity& ship);
Colour shot_colour(const Match& match, const ShipIdentity& ship);
Colour seat_colour(const GameContent& content, PlayerSeat seat);

}  // namespace toroids
