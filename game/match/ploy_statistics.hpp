// Counts the ploys (named enemy attacks and manoeuvres) that were tried in a match and the hits
// that each scored, and picks ploys to preview for the next level. The counts come from tick
// reports, and nothing in the match depends on them.
#pragma once

#include <map>

#include <set>
#include "match/match.hpp"

namespace toroids {

class PloyStatistics {
public:
    struct PloyTally {
        PloyId ploy{};
        int tries = 0;
        int hits = 0;    ///< Hits on a player's hull.
        int landed = 0;  ///< The tries that scored a hit. It is 0 for a plain attack.
        /// The tries that scored no hit, and in which a player struck one of the ships.
        int countered = 0;
    };

    /// Call this with the report of every tick.
    void record(const Match& match, const TickReport& report);

    /// Returns the ploys that were tried, sorted by most hits, then manoeuvres before plain
    /// attacks, then by most tries.
    std::vector<PloyTally> ranked(const EnemyPloys& ploys) const;

    /// The types of the enemies that have appeared.
    const std::set<ShipTypeId>& enemies_met() const { return enemies_met_; }

    /// The number of hits on players that belong to no ploy, such as those from rocks and walls.
    int accidental_hits() const { return accidental_hits_; }

    /// Returns up to two ploys that the ships of level `next` can try: the best-ranked one from
    /// this match, and then ones not yet seen.
    std::vector<PloyTally> upcoming(const GameContent& next, Difficulty difficulty) const;

private:
    struct PloyAttempt {
        PloyId ploy{};
        std::vector<ShipId> ships;
        Ticks ends_at;
        std::optional<Ticks> last_in_manoeuvre;
        bool has_landed = false;
        bool was_struck = false;
    };

    void end_finished_attempts(const World& world);
    /// Returns the latest attempt that the ship is part of, or null.
    PloyAttempt* attempt_of(ShipId ship);
    void record_attempt(const EnemyPloys& ploys, ShipTypeId type, const std::string& step,
                        std::span<const ShipId> ships, Ticks now);
    void record_event(const Match& match, const Event& event);
    PloyTally& tally(PloyId ploy);

    std::vector<PloyTally> tallies_;
    std::vector<PloyAttempt> attempts_;  // Those in progress, oldest first.
    // The ploy in which each ship laid a mine, because a mine outlasts its ploy.
    std::map<ShipId, PloyId> mine_ploys_;
    int accidental_hits_ = 0;
    std::set<ShipTypeId> enemies_met_;
};

/// Returns the director's tactic with the best mean reward (harm for its weight), or nothing if
/// none has done harm.
std::optional<TacticId> best_tactic(const World& world);

}  // namespace toroids
