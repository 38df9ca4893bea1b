// From a match to a Frame.
#pragma once

#include "match/match.hpp"
#include "view/frame.hpp"

namespace toroids {

/// `report` is of the tick that brought `match` to where it stands.
Frame compose(const Match& match, const Report& report, ai::Layers overlays,
              std::optional<ShipId> only = {}, const std::optional<Gaze>& gaze = {});

/// A ship's own colour, unless that would hide which side it is on.
Colour ship_colour(const Content& content, const Owner& ship);
Colour shot_colour(const Content& content, const Owner& ship);
Colour seat_colour(const Assets& assets, Seat seat);

}  // namespace toroids
