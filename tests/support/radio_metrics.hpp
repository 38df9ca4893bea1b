// Listens to the radio through a long game, for the tests and the benchmark alike.
#pragma once

#include <string>
#include <vector>

#include "support/test_match.hpp"

namespace toroids::test {

struct RadioMetrics {
    /// For each whole minute of combat, which is the time that a player's ship is in the field with
    /// an enemy that can speak.
    std::vector<int> lines_a_minute;
    int orders = 0;
    int orders_drowned = 0;  ///< by a more urgent line
    int replies = 0;
    /// Each repeat within a minute, second voice, word from or to the dead, or order that nobody
    /// gave.
    std::vector<std::string> faults;
};

/// Ten minutes of `endless`, with lives enough to last. With `calls_out`, Q is pressed at random,
/// about every five seconds; those lines and their answers are not counted.
RadioMetrics listen_to_endless(std::uint64_t seed, const std::string& pilot, bool calls_out);

}  // namespace toroids::test
