// Escort drones: small ships that hold a formation round a player's ship, and are rebuilt when
// lost. Each drone has its own brain, which perceives its slot as a target to follow.
#pragma once

#include "sim/combat/perk_context.hpp"

namespace toroids {

/// Builds the drones that are missing, and changes their formation on a call-out.
void drones_perk(const PerkContext& perk);

/// Returns a drone's slot and the way that it should face, or nothing while its player has no ship.
std::optional<std::pair<Mover, Angle>> drone_slot(const World& world, const GameContent& content,
                                                  const Ship& drone);

}  // namespace toroids
