#include "toroids/ai/learning/bandit.hpp"

#include <cmath>
#include <limits>

namespace toroids::ai {

float Bandit::promise(std::size_t arm, const UcbParams& temperament) const {
    if (arms[arm].pulls == 0) return std::numeric_limits<float>::infinity();
    float pulls = 0;
    for (const Arm& each : arms) pulls += each.pulls;
    return arms[arm].mean() +
           temperament.curiosity * std::sqrt(std::log(1 + pulls)) / std::sqrt(arms[arm].pulls);
}

std::optional<std::size_t> Bandit::choose(std::span<const std::size_t> open,
                                          const UcbParams& temperament, Random& random) const {
    std::optional<std::size_t> best;
    float most = 0;
    std::size_t ties = 0;
    for (const std::size_t arm : open) {
        const float merit = promise(arm, temperament);
        if (best && merit < most) continue;
        ties = best && merit == most ? ties + 1 : 1;
        most = merit;
        if (random.below(ties) == 0) best = arm;
    }
    return best;
}

void Bandit::reward(std::size_t arm, float amount, const UcbParams& temperament) {
    for (Arm& each : arms) {
        each.pulls *= temperament.memory;
        each.rewards *= temperament.memory;
    }
    arms[arm].pulls += 1;
    arms[arm].rewards += amount;
}

}  // namespace toroids::ai
