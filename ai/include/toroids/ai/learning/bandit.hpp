// A multi-armed bandit with discounted UCB (upper confidence bound) selection. It learns online
// which of several choices gives the best reward.
//
// An arm's score is its mean reward, plus an exploration bonus that is larger the less it has been
// tried. Old results are discounted, so the bandit adapts when the player changes.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "toroids/ai/core/random.hpp"

namespace toroids::ai {

struct UcbParams {
    float curiosity = 0.2f;  ///< The exploration coefficient, for rewards from 0 to 1.
    float memory = 0.96f;    ///< The discount factor, applied to all past results at each new one.
};

/// Throws std::invalid_argument for parameters that are surely a mistake. A Bandit is safe with
/// any.
void validate(const UcbParams& params);

/// Size `arms` before use. An arm beyond its end is never chosen, and a reward for such an arm, or
/// one that is not finite, is ignored.
struct Bandit {
    struct Arm {
        float pulls = 0;  ///< The discounted count of pulls. `rewards` is discounted equally.
        float rewards = 0;

        float mean() const { return pulls > 0 ? rewards / pulls : 0; }
    };

    std::vector<Arm> arms;

    /// The arm's upper confidence bound. Infinite for an arm that has never been tried.
    float ucb_score(std::size_t arm, const UcbParams& params) const;
    /// Returns the arm in `available` with the highest UCB score. Ties are broken at random.
    std::optional<std::size_t> choose(std::span<const std::size_t> available,
                                      const UcbParams& params, Random& random) const;
    void reward(std::size_t arm, float amount, const UcbParams& params);
    /// Corrects an earlier reward, for a pull whose result comes in over time. The caller discounts
    /// `change` by `memory` once for each reward since that one.
    void revise(std::size_t arm, float change);
};

}  // namespace toroids::ai
