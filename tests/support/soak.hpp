// Long play, watched for what must never happen.
#pragma once

#include "support/test_match.hpp"

namespace toroids::test {

bool is_finite(const World& world);

/// The pilots, and "random", who hits every control at random.
inline const std::array<std::string, 5> soak_drivers{"idle", "novice", "fsm", "ace", "random"};

struct SoakResult {
    float seconds = 0;
    float longest_stall = 0;  ///< as in tactics_metrics.hpp
    std::string fault;        ///< empty if there was none
};

/// The driver flies for up to `seconds`. Then the ace takes over, and a level that has an end must
/// come to it. The seed also picks the difficulty, and whether there are two seats.
SoakResult soak(const std::shared_ptr<const GameContent>& level, const std::string& driver,
                std::uint64_t seed, float seconds);

}  // namespace toroids::test
