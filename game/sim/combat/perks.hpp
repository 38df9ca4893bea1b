// Perks: abilities that only upgrades give (PerkStats, in content/ships/ship_type.hpp). A perk that
// only modifies shots, collisions or perception is implemented in that system instead.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Reads this step's events, and may add ships. Must be called after remove_destroyed().
void run_perks(const StepContext& context);

/// Returns the hits that its owner's perks add to a shot that strikes `victim`.
int bonus_damage(const StepContext& context, const Shot& shot, const Ship& victim);

/// Returns the factor by which perks multiply the rate of fire of a player's ship or drone.
float perk_fire_rate(const StepContext& context, const Ship& ship);

/// Whether an enemy's jammer is near enough to block the ship's orders and its relay.
bool is_jammed(const World& world, const GameContent& content, const Ship& ship);

}  // namespace toroids
