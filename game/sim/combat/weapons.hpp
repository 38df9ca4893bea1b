// Guns. The wind-up is enforced here, so no brain can attack without telegraphing it.
#pragma once

#include "sim/step_context.hpp"
#include "sim/world/command.hpp"

namespace toroids {

void update_gun(const StepContext& context, Ship& ship, const Command& command);

/// How far from a ship's centre its shots start.
inline float muzzle_distance(const ShipType& type) { return type.hull.shape.radius / 2; }

/// Whether the ship has the capacitor perk, and has held fire long enough to charge it.
inline bool is_capacitor_charged(const Ship& ship, const ShipType& type, const GameRules& rules,
                                 Ticks now) {
    return type.perks.capacitor > 0 &&
           now - ship.gun.ready_at >= rules.upgrades.perks.capacitor_charge;
}

inline bool is_magazine_empty(const GunState& gun, const WeaponDef& weapon) {
    return weapon.magazine > 0 && gun.rounds_spent >= weapon.magazine;
}

}  // namespace toroids
