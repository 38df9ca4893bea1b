// The `intent` overlay, which is the one for players. A ship that acts alone gets one phrase and
// one arrow. A squad's play or a flock gets one label and one shape. A ship that is about to attack
// is ringed in the alarm tone.
#pragma once

#include "match/match.hpp"

namespace toroids {

/// Draws the intent of each enemy in `region`. With `only_ship`, draws that ship's and its squad's.
void draw_intents(const Match& match, std::optional<ShipId> only_ship, const OverlayRegion& region,
                  ai::DebugSink debug);

}  // namespace toroids
