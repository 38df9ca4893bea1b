// Measurements of whether the enemies' decisions change a fight, for both the tests and the
// benchmark. Each seed gives a fight its own layout.
#pragma once

#include <map>

#include "support/test_match.hpp"

namespace toroids::test {

enum class EnemyForce : std::uint8_t {
    Hunters,   ///< One to three Hunters, with a depot in half of the layouts.
    LedSquad,  ///< A leader and three to five Raiders.
};

struct FightSetup {
    EnemyForce force{};
    /// The same hulls have the brains in tests/data/plain, which only approach and shoot.
    bool has_plain_brains = false;
    std::string pilot;
    bool has_shield = true;
};

struct PloyOutcomes {
    int tries = 0;
    int landed = 0;  ///< The tries that scored a hit.

    double rate() const { return static_cast<double>(landed) / std::max(1, tries); }
};

/// The totals of any number of games.
struct FightTotals {
    int hits = 0;  ///< Hits by enemies on the player's hull.
    double seconds = 0;
    double empty_seconds = 0;  ///< The time for which no enemy was in the arena.
    int cleared = 0;
    std::map<std::string, PloyOutcomes> ploys;
};

/// The ploys that have a tell and a counter, by their names in assets/ploys.toml.
inline constexpr std::array counterable_ploys{"pincer", "seam",     "ambush",
                                              "bait",   "suppress", "rock"};

/// Returns a level with the force and up to seven rocks, at places that depend on the seed. The
/// player cannot die, so the fight lasts until the force is destroyed, or for 60 s.
std::shared_ptr<const GameContent> fight_level(const FightSetup& setup, std::uint64_t seed);

/// Plays fight_level() on each seed.
FightTotals measure_fights(const FightSetup& setup, std::span<const std::uint64_t> fight_seeds);

/// Plays a level to its end, for at most 300 s, and adds the results to `totals`.
void measure_level(const std::shared_ptr<const GameContent>& level, const MatchSetup& setup,
                   const std::string& pilot, FightTotals& totals);

}  // namespace toroids::test
