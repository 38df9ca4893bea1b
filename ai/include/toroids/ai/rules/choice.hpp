// Conflict resolution: choosing which of the matching rules fires. A policy gives each candidate a
// rank. The highest rank wins, and ties are broken at random.
#pragma once

#include <cstdint>
#include <span>

#include "toroids/ai/core/random.hpp"

namespace toroids::ai {

enum class ConflictResolution : std::uint8_t { First, LeastRecent, Random, MostSpecific, Priority };

struct ConflictCandidate {
    std::size_t order = 0;  ///< The rule's position in definition order.
    std::size_t specificity = 0;
    int priority = 0;
    std::uint32_t last_used = 0;  ///< Any count that rises with time. Zero means never used.
};

std::int64_t conflict_rank(ConflictResolution policy, const ConflictCandidate& candidate);

/// Returns an index into `candidates`, which must not be empty. Uses `random` only for a tie.
std::size_t choose(ConflictResolution policy, std::span<const ConflictCandidate> candidates,
                   Random& random);

}  // namespace toroids::ai
