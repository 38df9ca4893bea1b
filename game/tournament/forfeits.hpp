// An entry that hangs in three games in a row forfeits the rest of that series, so that it does not
// cost the timeout in every game.
//
// "In a row" goes by the schedule and not by the clock. A thread or a shard that cannot know of
// the three games plays on, and its result is then replaced. One that knows of them may skip the
// later games, because more records can only move the forfeit earlier.
#pragma once

#include "tournament/game_record.hpp"
#include "tournament/schedule.hpp"

namespace toroids::tournament {

inline constexpr int hangs_to_forfeit = 3;

/// Whether the records show that one entry hung in `game` and in the games just before it.
bool causes_forfeit(const Schedule& schedule, const GameRecords& records, std::size_t game);

/// Replaces the record of each forfeited game. The rival wins it, unless it also failed in all
/// three games.
void apply_forfeits(const Schedule& schedule, GameRecords& records);

}  // namespace toroids::tournament
