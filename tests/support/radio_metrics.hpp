// Measures the radio barks of a long match, for both the tests and the benchmark.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "support/test_match.hpp"

namespace toroids::test {

struct RadioMetrics {
    /// The number of lines in each whole minute of combat. Combat is the time during which both the
    /// player's ship and an enemy that can speak are alive.
    std::vector<int> lines_per_minute;
    int orders = 0;
    /// Orders not announced because a more urgent line was on air.
    int orders_preempted = 0;
    int replies = 0;
    /// One message for each line repeated within a minute, overlap of two lines, line spoken by or
    /// naming a destroyed ship, and order that was never announced.
    std::vector<std::string> faults;
};

/// Measures ten minutes of `endless`, with enough lives to last. With `calls_out`, the player makes
/// a call-out at random, about every five seconds. Call-outs and their acknowledgements do not
/// count towards `lines_per_minute`.
RadioMetrics measure_radio(std::uint64_t seed, const std::string& pilot, bool calls_out);

/// Plays the levels one after another as a run, each for up to `seconds`, with enough lives to
/// last. Returns the jokes that were told, with their placeholders unfilled.
std::set<std::string> jokes_told_in_run(const std::vector<std::string>& levels, float seconds,
                                        std::uint64_t seed);

}  // namespace toroids::test
