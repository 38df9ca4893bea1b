// Watches a game's events for harm that a player had no chance against.
#pragma once

#include "support/test_match.hpp"

namespace toroids::test {

struct FairnessMetrics {
    struct HarmOverTime {
        Ticks time;
        int hits = 0;
        int deaths = 0;

        float a_minute(int count) const {
            return 60 * static_cast<float>(count) / to_seconds(time);
        }
    };

    HarmOverTime after_shield;  ///< the second after each spawn shield
    HarmOverTime otherwise;     ///< all other time in the field, but under that shield
    int enemy_hits = 0;
    /// Those of them from a ship that arrived with no mark a second before, or that had not begun a
    /// wind-up at least 0.3 s before.
    int unwarned = 0;
};

/// Plays one game to its end, and adds it to `sum`.
void watch_fair_play(const std::shared_ptr<const GameContent>& level, const MatchSetup& setup,
                     const std::string& pilot, FairnessMetrics& sum);

}  // namespace toroids::test
