#include "toroids/ai/rules/choice.hpp"

namespace toroids::ai {

std::int64_t standing(ConflictResolution policy, const ConflictCandidate& contender) {
    switch (policy) {
        case ConflictResolution::First: return -static_cast<std::int64_t>(contender.order);
        case ConflictResolution::LeastRecent:
            return -static_cast<std::int64_t>(contender.last_used);
        case ConflictResolution::MostSpecific:
            return static_cast<std::int64_t>(contender.specificity);
        case ConflictResolution::Priority: return contender.priority;
        default: return 0;
    }
}

std::size_t choose(ConflictResolution policy, std::span<const ConflictCandidate> contenders,
                   Random& random) {
    std::size_t best = 0;
    std::size_t tied = 1;
    for (std::size_t i = 1; i < contenders.size(); ++i) {
        const std::int64_t lead =
            standing(policy, contenders[i]) - standing(policy, contenders[best]);
        if (lead > 0) tied = 1;
        // Reservoir sampling: the nth tied candidate wins with probability 1/n, so all are equally
        // likely.
        if (lead > 0 || (lead == 0 && random.below(++tied) == 0)) best = i;
    }
    return best;
}

}  // namespace toroids::ai
