// From a match to a Frame.
#pragma once

#include "match/match.hpp"
#include "view/frame.hpp"

namespace toroids {

/// `report` is of the tick that brought `match` to where it stands.
Frame compose(const Match& match, const TickReport& report, ai::Layers overlays,
              std::optional<ShipId> only = {}, const std::optional<SpectatorView>& gaze = {});

/// A ship's own colour, unless that would hide which side it is on.
Colour ship_colour(const GameContent& content, const ShipIdentity& ship);
Colour shot_colour(const GameContent& content, const ShipIdentity& ship);
Colour seat_colour(const Assets& assets, PlayerSeat seat);

}  // namespace toroids
