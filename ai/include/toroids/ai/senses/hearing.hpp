// Hearing, an event-driven sense: offer each noise to each listener as it happens. Sound goes the
// short way round and nothing blocks it, but it tells only where something was, not its course.
#pragma once

#include "toroids/ai/space/torus.hpp"

namespace toroids::ai {

struct Noise {
    Point at;
    float loudness = 1;  ///< multiplies the listener's range
};

/// `range` is how far off the listener hears a noise of loudness one. At zero it is deaf.
inline bool hears(const Torus& torus, Point ear, float range, const Noise& noise) {
    return torus.distance(ear, noise.at) < range * noise.loudness;
}

}  // namespace toroids::ai
