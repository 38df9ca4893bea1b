// The perks that subvert an enemy squad's chain of command.
#pragma once

#include "sim/combat/perk_context.hpp"

namespace toroids {

/// When a player's side destroys a squad's leader, the member nearest to the player changes sides.
void turncoats_perk(const PerkContext& perk);

/// Draws loose relays to the ship. Taking one orders its squad to retreat, and brings the squad's
/// reserves in on the player's side.
void forgery_perk(const PerkContext& perk);

}  // namespace toroids
