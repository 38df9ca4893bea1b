// The values that a numeric fact can take. Conditions use this to give `50%` its meaning, and to
// find comparisons that always have the same result (lint.hpp).
#pragma once

#include <limits>
#include <optional>

namespace toroids::ai {

/// Both ends are included.
struct NumberRange {
    static constexpr float unbounded = std::numeric_limits<float>::infinity();

    float low = -unbounded;
    float high = unbounded;
    /// The value that `100%` stands for. Empty for a fact that takes no percentage, such as a
    /// distance.
    std::optional<float> full = 1;
};

inline constexpr NumberRange zero_to_one{0, 1, 1};
inline constexpr NumberRange zero_to_hundred{0, 100, 100};
/// The range of a count, a distance or a time.
inline constexpr NumberRange non_negative{0, NumberRange::unbounded, std::nullopt};

/// A set of the ways in which one number can compare with another. `<=` is `{true, true, false}`.
struct ComparisonOutcomes {
    bool less = false;
    bool equal = false;
    bool greater = false;

    /// Returns the orderings that are possible between a number in `a` and a number in `b`.
    static constexpr ComparisonOutcomes between(const NumberRange& a, const NumberRange& b) {
        return {a.low < b.high, a.low <= b.high && b.low <= a.high, a.high > b.low};
    }
    constexpr ComparisonOutcomes complement() const { return {!less, !equal, !greater}; }
    constexpr bool intersects(ComparisonOutcomes other) const {
        return (less && other.less) || (equal && other.equal) || (greater && other.greater);
    }
};

}  // namespace toroids::ai
