#include "toroids/ai/rules/choice.hpp"

namespace toroids::ai {

std::int64_t conflict_rank(ConflictResolution policy, const ConflictCandidate& candidate) {
    switch (policy) {
        case ConflictResolution::First: return -static_cast<std::int64_t>(candidate.order);
        case ConflictResolution::LeastRecent:
            return -static_cast<std::int64_t>(candidate.last_used);
        case ConflictResolution::MostSpecific:
            return static_cast<std::int64_t>(candidate.specificity);
        case ConflictResolution::Priority: return candidate.priority;
        default: return 0;
    }
}

std::size_t choose(ConflictResolution policy, std::span<const ConflictCandidate> candidates,
                   Random& random) {
    std::size_t best = 0;
    std::size_t tied = 1;
    for (std::size_t i = 1; i < candidates.size(); ++i) {
        const std::int64_t lead =
            conflict_rank(policy, candidates[i]) - conflict_rank(policy, candidates[best]);
        if (lead > 0) tied = 1;
        // Reservoir sampling: the nth tied candidate wins with probability 1/n, so all are equally
        // likely.
        if (lead > 0 || (lead == 0 && random.below(++tied) == 0)) best = i;
    }
    return best;
}

}  // namespace toroids::ai
