// A multi-armed bandit: it learns which of several choices pays best, while making them.
//
// It picks by upper confidence bound: an arm's mean reward, plus a bonus for having been tried
// little. Old results fade, so it notices when the player changes.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "toroids/ai/core/random.hpp"

namespace toroids::ai {

struct UcbParams {
    float curiosity = 0.2f;  ///< the size of the bonus, beside rewards from 0 to 1
    float memory = 0.96f;    ///< the share of every result that is kept when a new one comes
};

struct Bandit {
    struct Arm {
        float pulls = 0;  ///< faded, as the rewards are
        float rewards = 0;

        float mean() const { return pulls > 0 ? rewards / pulls : 0; }
    };

    std::vector<Arm> arms;

    /// Infinite for an arm that has never been tried.
    float promise(std::size_t arm, const UcbParams& temperament) const;
    /// The most promising of `open`, which are indices; ties are broken at random.
    std::optional<std::size_t> choose(std::span<const std::size_t> open,
                                      const UcbParams& temperament, Random& random) const;
    void reward(std::size_t arm, float amount, const UcbParams& temperament);
};

}  // namespace toroids::ai
