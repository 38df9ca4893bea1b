// Conflict resolution: which of the rules that match is to fire. Every policy gives each contender
// a standing. The highest wins, and a tie is broken at random.
#pragma once

#include <cstdint>
#include <span>

#include "toroids/ai/core/random.hpp"

namespace toroids::ai {

enum class ConflictResolution : std::uint8_t { First, LeastRecent, Random, MostSpecific, Priority };

struct ConflictCandidate {
    std::size_t order = 0;  ///< in which it was written
    std::size_t specificity = 0;
    int priority = 0;
    std::uint32_t last_used = 0;  ///< any count that rises with time; zero for never
};

std::int64_t standing(ConflictResolution policy, const ConflictCandidate& contender);

/// An index into `contenders`, of which there is at least one. It draws only if there is a tie.
std::size_t choose(ConflictResolution policy, std::span<const ConflictCandidate> contenders,
                   Random& random);

}  // namespace toroids::ai
