// Soak testing: plays a level for a long time, and checks invariants on every tick.
#pragma once

#include "support/test_match.hpp"

namespace toroids::test {

bool is_finite(const World& world);

/// The autopilots' names, plus "random", which operates every control at random.
inline const std::array<std::string, 5> soak_drivers{"idle", "novice", "fsm", "ace", "random"};

struct SoakResult {
    float seconds = 0;
    float longest_stall = 0;  ///< In seconds, as measured by StallDetector.
    std::string fault;        ///< The first failure, or empty if there was none.
};

/// `driver` flies for up to `seconds`. Then, if the level can be won, the ace takes over and the
/// level must end. The seed also picks the difficulty, and whether there are two seats.
SoakResult soak(const std::shared_ptr<const GameContent>& level, const std::string& driver,
                std::uint64_t seed, float seconds);

}  // namespace toroids::test
