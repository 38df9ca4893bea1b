// Measures, from a match's events, the damage that a player had no chance to avoid.
#pragma once

#include "support/test_match.hpp"

namespace toroids::test {

struct FairnessMetrics {
    struct HitsAndDeathsOverTime {
        Ticks time;
        int hits = 0;
        int deaths = 0;

        float per_minute(int count) const {
            return 60 * static_cast<float>(count) / to_seconds(time);
        }
    };

    HitsAndDeathsOverTime after_shield;  ///< The first second after each spawn shield ends.
    HitsAndDeathsOverTime other_times;   ///< All other time alive, except under a spawn shield.
    int enemy_hits = 0;
    /// The enemy hits from a ship that had no spawn mark a second before it spawned, or that had
    /// not begun a wind-up at least 0.3 s before the hit. A bomb's fuse is the wind-up of its
    /// blast.
    int unwarned_hits = 0;
};

/// Plays one match to its end, or for 300 s at most, and adds its metrics to `sum`.
void measure_fairness(const std::shared_ptr<const GameContent>& level, const MatchSetup& setup,
                      const std::string& pilot, FairnessMetrics& sum);

}  // namespace toroids::test
