// Points, the multiplier, and extra lives.
//
// Taking risks builds a player's *heat*, whose integer part is added to the multiplier. The risks
// are a close-range kill, a near miss by an enemy shot, and a counter to an enemy tactic. Heat
// drains while the player takes no risk or raises the shield, and a hit removes a fraction of it.
//
// No level can be farmed. A *milestone* is a step that a level can take only a limited number of
// times: its start, a new wave, a count towards its quota, or the first time that a script's step
// brings something in. When the last milestone is too long ago, the level is in *overtime*. What
// arrives in overtime is worth nothing, and a bonus that could be earned over and over is not paid.
// What arrived earlier keeps its worth, so a slow player loses none of the level's own points.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// A level that is won by waiting has no overtime, because its clock limits the score.
bool is_overtime(const World& world, const GameContent& content);

/// Adds `points` times the player's multiplier. Does nothing with no seat, because only players
/// score, or for a repeatable bonus in overtime.
void award_points(const StepContext& context, std::optional<PlayerSeat> seat, int points,
                  ScoreBonus bonus, Point at);

/// Reads this step's events, so call it after every system that can score or deal damage.
void run_scoring(const StepContext& context);

/// Returns the score at which a player who has won `lives_won` extra lives gets another.
std::int64_t next_extra_life_score(const ScoreRules& rules, int lives_won);

/// Returns the score and the statistics summed over all players, and added to `totals`.
PlayerState player_totals(const World& world, PlayerState totals = {});

}  // namespace toroids
