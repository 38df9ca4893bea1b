// Helpers for the benchmarks: running a level on many seeds with the real program, and statistics.
#pragma once

#include "support/json_lines.hpp"
#include "support/process.hpp"

namespace toroids::bench {

/// The benchmarks' seeds start here, so that they differ from the tests' seeds.
inline constexpr std::uint64_t first_seed = 5000;

/// Returns `count` seeds from first_seed.
std::vector<std::uint64_t> bench_seeds(std::size_t count);

/// Runs `toroids sim` with `options` on `seeds` seeds from first_seed, and returns each result.
/// `seeds` must be even, because two processes run half each.
std::vector<test::ParsedJson> simulate(const test::ChildCommandLine& options, int seeds);

/// Returns the heap memory in use.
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
