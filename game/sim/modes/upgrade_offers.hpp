// Offers upgrades, and applies the one that a player picks. An offer stays open until a Command
// picks from it. The simulation does not pause for an offer, although its caller may.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Gives each player `count` more upgrades to pick.
void grant_upgrades(const StepContext& context, int count);

/// Makes the offers that are due. Offers are drawn from each player's own random stream, so the
/// same seed and the same picks give the same offers, however the game is played.
void make_upgrade_offers(const StepContext& context);

/// `choice` is an index into the player's offer. An index out of range is ignored.
void pick_upgrade(const StepContext& context, Ship& ship, std::size_t choice);

void fit_upgrade(const StepContext& context, Ship& ship, UpgradeId upgrade);

/// Queues a Wingman to spawn, if the ship has the wingman perk and there is no Wingman.
void replace_wingman(const StepContext& context, const Ship& ship);

}  // namespace toroids
