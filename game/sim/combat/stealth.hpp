// The perks that act on enemies' senses: the cloak, a low visibility and false sightings.
#pragma once

#include "sim/combat/perk_context.hpp"

namespace toroids {

/// Cloaks a ship that has neither fired nor been struck for a while. No cloak holds in a stalemate.
void cloak_perk(const PerkContext& perk);

/// Plants a false sighting ahead of a ship that shields or calls out.
void false_sighting_perk(const PerkContext& perk);

/// Returns the distance within which an enemy with the given range of sight can see the ship.
float visible_range(const Ship& ship, const GameContent& content, float sight_range);

inline bool is_ambushing(const Ship& ship, Ticks now) {
    return ship.perks.is_cloaked || now < ship.perks.ambush_until;
}

}  // namespace toroids
