// Time slicing of AI updates. Ships and squads update on every tick, unless the level's rules
// stagger them. Then a squad and its ships update on the same tick, and each ship holds its
// controls until its next update.
#pragma once

#include "sim/world/world.hpp"
#include "toroids/ai/senses/stagger.hpp"

namespace toroids {

inline ai::UpdateSchedule update_schedule_of(const GameContent& content, SquadId squad) {
    return {content.assets.rules.pacing.steering, static_cast<std::uint32_t>(squad)};
}

/// An autopilot is never staggered.
inline ai::UpdateSchedule update_schedule_of(const GameContent& content, const Ship& ship) {
    if (ship.squad) return update_schedule_of(content, *ship.squad);
    return {ship.seat ? Ticks{1} : content.assets.rules.pacing.steering,
            static_cast<std::uint32_t>(ship.id)};
}

}  // namespace toroids
