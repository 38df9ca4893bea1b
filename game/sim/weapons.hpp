// Guns and their shots. The wind-up is enforced here, so no brain can attack without its tell.
#pragma once

#include "sim/command.hpp"
#include "sim/stage.hpp"

namespace toroids {

void work_gun(const Stage& stage, Ship& ship, const Command& command);

/// Sweeps each shot along its path for the tick. Call it before the bodies move.
void move_shots(const Stage& stage);

inline bool is_empty(const Gun& gun, const Weapon& weapon) {
    return weapon.magazine > 0 && gun.spent >= weapon.magazine;
}

}  // namespace toroids
