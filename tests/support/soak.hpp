// Long play, watched for what must never happen.
#pragma once

#include "support/game.hpp"

namespace toroids::test {

bool is_finite(const World& world);

/// The pilots, and "random", who hits every control at random.
inline const std::array<std::string, 5> soak_drivers{"idle", "novice", "fsm", "ace", "random"};

struct Soaked {
    float seconds = 0;
    float longest_stall = 0;  ///< as in wits.hpp
    std::string fault;        ///< empty if there was none
};

/// The driver flies for up to `seconds`. Then the ace takes over, and a level that has an end must
/// come to it. The seed also picks the difficulty, and whether there are two seats.
Soaked soak(const std::shared_ptr<const Content>& level, const std::string& driver,
            std::uint64_t seed, float seconds);

}  // namespace toroids::test
