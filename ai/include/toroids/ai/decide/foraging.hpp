// The two decisions behind a power-up state: is this a lull, and which prize is worth the trip?
// Both are sticky, because an agent that dithers at a threshold looks broken.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "toroids/ai/space/torus.hpp"

namespace toroids::ai {

/// Hysteresis on a count of things to deal with.
struct Lull {
    int begins_at = 0;  ///< this many or fewer
    int ends_at = 1;    ///< this many or more; above `begins_at`

    bool holds(int count, bool held_before) const {
        return held_before ? count < ends_at : count <= begins_at;
    }
};

struct Prize {
    Point at;
    float worth = 1;            ///< at zero or less it is never chosen
    float seconds_left = 1e9f;  ///< until it vanishes
};

/// The prize with the most worth for its wrapped distance, among those that can be reached in time
/// at `speed`. `current` stays the choice until another is clearly better.
std::optional<std::size_t> best_prize(const Torus& torus, Point from, float speed,
                                      std::span<const Prize> prizes,
                                      std::optional<std::size_t> current = std::nullopt);

}  // namespace toroids::ai
