// Hearing, an event-driven sense: test each noise against each listener as it happens. Sound takes
// the shortest wrapped path and nothing blocks it, but it gives only the source's position, not its
// velocity.
#pragma once

#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

struct Noise {
    Point at;
    float loudness = 1;  ///< Multiplies the listener's range.
};

/// `range` is the distance at which the listener hears a noise of loudness one. Zero means deaf.
inline bool hears(const Space& space, Point listener, float range, const Noise& noise) {
    return space.distance(listener, noise.at) < range * noise.loudness;
}

}  // namespace toroids::ai
