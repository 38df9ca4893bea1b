#include "toroids/ai/learning/bandit.hpp"

#include <cmath>
#include <limits>

#include "../core/definition_check.hpp"
#include "toroids/ai/core/portable_math.hpp"

namespace toroids::ai {

void validate(const UcbParams& params) {
    const DefinitionCheck check("bandit");
    check.not_negative(params.curiosity, "curiosity");
    check.require(params.memory > 0 && params.memory <= 1, "memory must be above 0 and at most 1");
}

float Bandit::ucb_score(std::size_t arm, const UcbParams& params) const {
    if (arm >= arms.size() || arms[arm].pulls == 0) return std::numeric_limits<float>::infinity();
    float pulls = 0;
    for (const Arm& each : arms) pulls += each.pulls;
    return arms[arm].mean() +
           params.curiosity * std::sqrt(portable::log(1 + pulls)) / std::sqrt(arms[arm].pulls);
}

std::optional<std::size_t> Bandit::choose(std::span<const std::size_t> available,
                                          const UcbParams& params, Random& random) const {
    std::optional<std::size_t> best;
    float best_score = 0;
    std::size_t ties = 0;
    for (const std::size_t arm : available) {
        if (arm >= arms.size()) continue;
        const float score = ucb_score(arm, params);
        if (best && score < best_score) continue;
        ties = best && score == best_score ? ties + 1 : 1;
        best_score = score;
        if (random.below(ties) == 0) best = arm;
    }
    return best;
}

void Bandit::reward(std::size_t arm, float amount, const UcbParams& params) {
    if (arm >= arms.size() || !std::isfinite(amount)) return;
    for (Arm& each : arms) {
        each.pulls *= params.memory;
        each.rewards *= params.memory;
    }
    arms[arm].pulls += 1;
    arms[arm].rewards += amount;
}

void Bandit::revise(std::size_t arm, float change) {
    if (arm < arms.size() && std::isfinite(change)) arms[arm].rewards += change;
}

}  // namespace toroids::ai
