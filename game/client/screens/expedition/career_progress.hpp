// What a career has earned under the current definitions: medals, unlocks and ranks. What modded
// runs have earned counts only while a mod changes the game.
#pragma once

#include "client/saves/career.hpp"
#include "expedition/expedition_def.hpp"

namespace toroids {

struct MedalProgress {
    PloyId ploy{};
    int counters = 0;  ///< The most in one run.
    bool is_earned = false;
};

/// Returns an entry for each ploy that has a medal, which is each one that has a `step`.
std::vector<MedalProgress> medals_of(const ExpeditionDef& def, const Career& career);

Achievements achievements_of(const ExpeditionDef& def, const Career& career);

/// What needs no unlock is always unlocked.
bool has_unlock(const ExpeditionDef& def, const Career& career, std::optional<UnlockId> unlock);

/// Returns the names of the unlocks that the career lacks.
std::vector<std::string> locks_of(const ExpeditionDef& def, const Career& career);

/// Each rank is opened by a win at the one before it.
int highest_open_rank(const ExpeditionDef& def, const Career& career);

/// Returns the titles of the hulls and upgrades that an unlock gives, such as "the Rammer, Flak".
std::string describe_unlock(const ExpeditionDef& def, UnlockId unlock);

/// Returns the line with which newly_earned() announces a hull.
std::string new_hull_line(const PlayerHullDef& hull);

/// Returns a line for each medal, hull, set of upgrades and rank that `after` has and `before`
/// lacks.
std::vector<std::string> newly_earned(const ExpeditionDef& def, const Career& before,
                                      const Career& after);

}  // namespace toroids
