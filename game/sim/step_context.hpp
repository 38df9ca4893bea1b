// The world, content and event list that are passed to every system during a step.
#pragma once

#include "sim/world/events.hpp"

namespace toroids {

struct StepContext {
    World& world;
    const GameContent& content;
    Events& events;

    const GameRules& rules() const { return content.assets.rules; }
    /// Returns the player whose score and statistics should be updated. Returns null if `seat` is
    /// empty or the match is decided.
    PlayerState* scoring_player(std::optional<PlayerSeat> seat) const {
        return seat && !world.progress.outcome ? &world.players[index_of(*seat)] : nullptr;
    }
    /// Adds to one of a team's statistics, unless the match is decided.
    void count(TeamId team, int TeamStatistics::* statistic, int amount = 1) const {
        if (!world.progress.outcome) world.teams.at(index_of(team)).*statistic += amount;
    }
    /// Counts a shot's first hit, for its team and for the player who fired it.
    void count_hit(const ShipIdentity& shooter) const {
        count(shooter.team, &TeamStatistics::hits);
        if (PlayerState* player = scoring_player(shooter.seat)) ++player->hits;
    }
    void emit(const Event& event) const;
};

}  // namespace toroids
