// What the enemy tried in a match, what of it hurt, and what is to come. It is read from the trace,
// and nothing in the match depends on it.
#pragma once

#include <map>

#include "match/match.hpp"

namespace toroids {

class PloyStatistics {
public:
    struct PloyTally {
        PloyId ploy{};
        int tries = 0;
        int hits = 0;  ///< on a player's hull
    };

    /// Give it the report of every tick.
    void note(const Match& match, const TickReport& report);

    /// Those that were tried: what hurt most first, then the set pieces, then the commonest.
    std::vector<PloyTally> ranked(const EnemyPloys& ploys) const;

    /// Hits from rocks, walls and whatever else was nobody's ploy.
    int accidents() const { return accidents_; }

    /// Up to two that the ships of `next` can try: the one that hurt most here, and one not yet
    /// seen.
    std::vector<PloyTally> to_come(const GameContent& next, Difficulty difficulty) const;

private:
    void begin(const EnemyPloys& ploys, ShipTypeId type, const std::string& step,
               std::span<const ShipId> ships, Ticks now);
    void note_event(const Match& match, const Event& event);
    PloyTally& tally(PloyId ploy);

    std::vector<PloyTally> tallies_;
    std::map<ShipId, std::pair<PloyId, Ticks>> under_way_;  // and until when
    std::map<ShipId, PloyId> mined_;                        // a mine outlasts the ploy that laid it
    int accidents_ = 0;
};

/// The tactic that has done best against the player for its weight, if any has done harm.
std::optional<TacticId> favourite_tactic(const World& world);

}  // namespace toroids
