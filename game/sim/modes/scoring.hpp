// Points, the multiplier, and extra lives.
//
// Risk builds a player's *heat*, whose whole part is added to the multiplier: a kill at close
// quarters, a shot that only just misses, a counter to one of the enemy's tactics. Heat drains when
// nothing is risked and behind the shield, and a hit costs a share of it.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// Does nothing when there is no seat: only players score.
void award(const StepContext& stage, std::optional<PlayerSeat> seat, int points, ScoreBonus bonus,
           Point at);

/// Reads the events of this step, so call it after all that can score or hurt.
void run_scoring(const StepContext& stage);

/// The score at which a player who has won `won` extra lives gets another.
std::int64_t next_life_at(const ScoreRules& rules, int won);

/// The score and the counts of all the players together.
PlayerState totals_of(const World& world);

}  // namespace toroids
