// Estimates from a sample, each with a 95% confidence interval.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace toroids::tournament {

struct Interval {
    double low = 0;
    double high = 0;
};

struct Estimate {
    double value = 0;
    std::optional<Interval> interval;  ///< A sample can be too small to give one.
};

/// Uses Wilson's score interval, which stays within 0 to 1. There must be at least one trial.
Estimate estimate_rate(std::size_t successes, std::size_t trials);

/// Uses Student's t interval, which needs two values. The sample must not be empty.
Estimate estimate_mean(std::span<const double> sample);

/// The interval lies between two order statistics, so it assumes no distribution, and values may be
/// infinite. It needs six values. The sample must not be empty.
Estimate estimate_median(std::vector<double> sample);

}  // namespace toroids::tournament
