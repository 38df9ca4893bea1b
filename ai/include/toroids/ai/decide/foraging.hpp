// Foraging: the two decisions behind a state that collects power-ups. Is this a lull (a quiet
// period), and which prize (pickup) is worth the trip? Both use hysteresis, because an agent that
// dithers at a threshold looks broken.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

/// Detects a quiet period, with hysteresis, from a count of things that the agent must deal with.
struct Lull {
    int begins_at = 0;  ///< A lull begins at this count or below.
    int ends_at = 1;    ///< A lull ends at this count or above. Must exceed `begins_at`.

    bool holds(int count, bool held_before) const {
        return held_before ? count < ends_at : count <= begins_at;
    }
};

/// A candidate pickup.
struct Prize {
    Point at;
    float worth = 1;            ///< A prize worth zero or less is never chosen.
    float seconds_left = 1e9f;  ///< The time until the prize vanishes.
};

/// Returns the index of the prize with the most worth per second of travel, among those that can be
/// reached in time at `speed`. `current` remains the choice until another is clearly better. A
/// prize beyond an edge cannot be reached.
std::optional<std::size_t> best_prize(const Space& space, Point from, float speed,
                                      std::span<const Prize> prizes,
                                      std::optional<std::size_t> current = std::nullopt);

}  // namespace toroids::ai
