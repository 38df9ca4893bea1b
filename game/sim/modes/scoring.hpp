// Points, the multiplier, and extra lives.
//
// Taking risks builds a player's *heat*, whose integer part is added to the multiplier. The risks
// are a close-range kill, a near miss by an enemy shot, and a counter to an enemy tactic. Heat
// drains while the player takes no risk or raises the shield, and a hit removes a fraction of it.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Adds `points` times the player's multiplier. Does nothing with no seat: only players score.
void award_points(const StepContext& context, std::optional<PlayerSeat> seat, int points,
                  ScoreBonus bonus, Point at);

/// Reads this step's events, so call it after every system that can score or deal damage.
void run_scoring(const StepContext& context);

/// Returns the score at which a player who has won `lives_won` extra lives gets another.
std::int64_t next_extra_life_score(const ScoreRules& rules, int lives_won);

/// Returns the score and the statistics summed over all players.
PlayerState player_totals(const World& world);

}  // namespace toroids
