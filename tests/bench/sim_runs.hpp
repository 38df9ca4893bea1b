// Many runs of a level, by the real program.
#pragma once

#include "support/json_lines.hpp"
#include "support/process.hpp"

namespace toroids::bench {

/// On other seeds than the tests use.
inline constexpr std::uint64_t first_seed = 5000;

/// The result of each of an even number of seeds from that one, half on each of two cores.
/// `options` go to `toroids sim`.
std::vector<test::Json> simulate(const test::Arguments& options, int seeds);

/// Of the heap.
double megabytes_in_use();

inline double percentile(std::vector<double> values, std::size_t percent) {
    std::ranges::sort(values);
    return values.at(std::min(values.size() - 1, values.size() * percent / 100));
}

template <class T>
T median(std::vector<T> values) {
    std::ranges::sort(values);
    return values.at(values.size() / 2);
}

}  // namespace toroids::bench
