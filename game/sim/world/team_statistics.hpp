// What each team has done in a match, counted until the match is decided.
#pragma once

#include <array>

#include "content/levels/spawn_def.hpp"

namespace toroids {

/// `ships`, `kills` and `deaths` count combatants, and so leave out turrets and fixtures.
struct TeamStatistics {
    int ships = 0;  ///< Ships that have spawned. Each of a player's lives is one.
    int kills = 0;  ///< Ships of other teams that this team destroyed.
    int deaths = 0;
    int shots = 0;
    int hits = 0;    ///< Shots that hit anything.
    int damage = 0;  ///< Hits of hull that this team took off other teams' ships.
    int rocks_destroyed = 0;

    bool operator==(const TeamStatistics&) const = default;
};

/// Indexed by TeamId.
using StatisticsByTeam = std::array<TeamStatistics, max_teams>;

}  // namespace toroids
