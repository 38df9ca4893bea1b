// A seeded random stream (SplitMix64) with its own distributions, because the standard library's
// differ between implementations. It is eight bytes: copy it and the copy continues identically.
#pragma once

#include <cstddef>
#include <cstdint>

#include "toroids/ai/space/angle.hpp"

namespace toroids::ai {

struct Random {
    std::uint64_t state = 0;

    std::uint64_t next();
    /// Uniform in [low, high).
    float between(float low, float high);
    /// Uniform in 0 .. count-1. `count` is positive.
    std::size_t below(std::size_t count);
    bool chance(float probability);
    /// Gaussian, with mean zero.
    float normal(float standard_deviation);
    Angle angle();
    /// Returns an independent stream, so that one agent's draws do not disturb another's.
    Random fork();

    /// Returns an index into `items`, chosen in proportion to `weight(item)`. At least one weight
    /// must be positive.
    template <class Items, class Weight>
    std::size_t weighted(const Items& items, Weight weight) {
        float total = 0;
        for (const auto& item : items) total += weight(item);
        float left = between(0, total);
        std::size_t chosen = 0;
        for (std::size_t i = 0; i < items.size() && left >= 0; ++i) {
            if (weight(items[i]) > 0) chosen = i;
            left -= weight(items[i]);
        }
        return chosen;
    }
};

}  // namespace toroids::ai
