// Offering upgrades, and fitting the one that a player picks. An offer stands until a Command picks
// from it. The world does not wait: whoever runs it may.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Each player is to choose this many more.
void grant_upgrades(const StepContext& stage, int count);

/// Makes the offers that are owed. They come from each player's own random stream, so one seed and
/// the same picks give the same offers, however the game is played.
void make_offers(const StepContext& stage);

/// `choice` is a place in the offer. One that is not there is ignored.
void pick_upgrade(const StepContext& stage, Ship& ship, std::size_t choice);

void fit_upgrade(const StepContext& stage, Ship& ship, UpgradeId upgrade);

/// Sends for a Wingman, if an upgrade has promised one and there is none.
void replace_wingman(const StepContext& stage, const Ship& ship);

}  // namespace toroids
