// The rule that forces a duel's result. A safe zone closes on the middle of the arena, so that the
// ships cannot keep apart. If both sides last until the time limit, or fall on the same tick, a
// tie-break names the winner. Nothing in the rule depends on a ship's seat.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Sets World::duel, with its zone as it is on this tick, if the level forces a result.
void update_safe_zone(const StepContext& context);
/// Damages each combatant that has stayed outside the zone. No shield stops this.
void damage_ships_outside_zone(const StepContext& context);

struct DuelResult {
    TeamId winner{};
    DuelDecider decided_by{};
};

/// Returns the result of a level that has a `[rival]`, once a player has no lives or time is up.
std::optional<DuelResult> decide_duel(const StepContext& context, bool is_time_up);
/// Picks a winner among the sides of a level that forces a result.
DuelResult break_tie(const StepContext& context);

/// Returns the seat that has won a level that has a `[rival]`, and nothing for any other level.
std::optional<PlayerSeat> winning_seat(const World& world, const LevelDef& level);

}  // namespace toroids
