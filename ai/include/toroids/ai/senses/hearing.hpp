// Hearing, an event-driven sense: test each noise against each listener as it happens. Sound takes
// the shortest path, across a seam but never an edge, and nothing blocks it, but it gives only the
// source's position, not its velocity.
#pragma once

#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

/// A sound that has just been made.
struct Noise {
    Point at;
    float loudness = 1;  ///< Multiplies the listener's range.
};

/// Draws on Layer::Senses a noise, the circle within which a listener with this `range` hears it,
/// and a line to the listener if it does.
void draw(const Space& space, const Noise& noise, Point listener, float range, DebugSink debug);

/// `range` is the distance at which the listener hears a noise of loudness one. Zero means deaf.
inline bool hears(const Space& space, Point listener, float range, const Noise& noise,
                  DebugSink debug = {}) {
    if (debug.wants(Layer::Senses)) draw(space, noise, listener, range, debug);
    return space.distance(listener, noise.at) < range * noise.loudness;
}

}  // namespace toroids::ai
