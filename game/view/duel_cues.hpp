// The tells of a duel's safe zone: what the field, the HUD and the speakers say of it.
#pragma once

#include <string>

#include "match/match.hpp"
#include "view/frame.hpp"

namespace toroids {

/// Adds the zone, its countdown, and an alarm on each ship that is outside it.
void add_safe_zone(const World& world, Frame& frame);

/// Returns text such as "ZONE CLOSES IN 5", or an empty string if there is nothing to warn of.
std::string safe_zone_status(const World& world);

}  // namespace toroids
