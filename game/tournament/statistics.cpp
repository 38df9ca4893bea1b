#include "tournament/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace toroids::tournament {
namespace {

constexpr double tail_probability = 0.025;
constexpr double normal_quantile = 1.959963984540054;

// Beyond the table, the Cornish-Fisher expansion is right to three decimal places.
double student_quantile(std::size_t degrees_of_freedom) {
    constexpr std::array table{12.706205, 4.302653, 3.182446, 2.776445, 2.570582};
    if (degrees_of_freedom <= table.size()) return table.at(degrees_of_freedom - 1);
    constexpr double z = normal_quantile;
    constexpr double z2 = z * z;
    constexpr double g1 = z * (z2 + 1) / 4;
    constexpr double g2 = z * ((5 * z2 + 16) * z2 + 3) / 96;
    constexpr double g3 = z * (((3 * z2 + 19) * z2 + 17) * z2 - 15) / 384;
    constexpr double g4 = z * ((((79 * z2 + 776) * z2 + 1482) * z2 - 1920) * z2 - 945) / 92160;
    const auto n = static_cast<double>(degrees_of_freedom);
    return z + (g1 + (g2 + (g3 + g4 / n) / n) / n) / n;
}

// Returns the largest k for which fewer than k heads in `tosses` is no likelier than the tail.
std::size_t binomial_tail_count(std::size_t tosses) {
    double log_probability = -static_cast<double>(tosses) * std::numbers::ln2;
    double cumulative = 0;
    for (std::size_t heads = 0;; ++heads) {
        cumulative += std::exp(log_probability);
        if (cumulative > tail_probability) return heads;
        log_probability +=
            std::log(static_cast<double>(tosses - heads) / static_cast<double>(heads + 1));
    }
}

}  // namespace

Estimate estimate_rate(std::size_t successes, std::size_t trials) {
    constexpr double z = normal_quantile;
    const auto n = static_cast<double>(trials);
    const double rate = static_cast<double>(successes) / n;
    const double centre = (rate * n + z * z / 2) / (n + z * z);
    const double margin = z * std::sqrt(n * rate * (1 - rate) + z * z / 4) / (n + z * z);
    return {rate, Interval{std::max(0.0, centre - margin), std::min(1.0, centre + margin)}};
}

Estimate estimate_mean(std::span<const double> sample) {
    const auto n = static_cast<double>(sample.size());
    const double mean = std::accumulate(sample.begin(), sample.end(), 0.0) / n;
    if (sample.size() < 2) return {mean, std::nullopt};
    double squares = 0;
    for (const double value : sample) squares += (value - mean) * (value - mean);
    const double margin = student_quantile(sample.size() - 1) * std::sqrt(squares / (n - 1) / n);
    return {mean, Interval{mean - margin, mean + margin}};
}

Estimate estimate_median(std::vector<double> sample) {
    std::ranges::sort(sample);
    const std::size_t n = sample.size();
    const double median = (sample[(n - 1) / 2] + sample[n / 2]) / 2;
    const std::size_t k = binomial_tail_count(n);
    if (k == 0) return {median, std::nullopt};
    return {median, Interval{sample[k - 1], sample[n - k]}};
}

}  // namespace toroids::tournament
