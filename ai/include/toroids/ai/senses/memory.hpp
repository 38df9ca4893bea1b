// Sensory memory: the last known position of one target. An agent acts on this and never on the
// true position, which is what lets a player break its line of sight, double back, and get away.
#pragma once

#include <algorithm>
#include <optional>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

/// What an agent remembers of one target.
struct TargetMemory {
    Mover last_known;
    std::optional<Ticks> seen;   ///< When the target was last seen.
    std::optional<Ticks> heard;  ///< When the target was last heard.

    /// A sighting overrides any noise, even a later one, because sight may have a longer delay.
    void saw(const Mover& target, Ticks when) {
        seen = when;
        last_known = target;
    }

    /// A noise gives no velocity, so it moves the last known position only if there has been no
    /// sighting within `trust_period`.
    void heard_at(Point at, Ticks when, Ticks trust_period) {
        if (!seen_since(when - trust_period)) last_known = {at, {}, last_known.radius};
        heard = when;
    }

    bool seen_since(Ticks when) const { return seen >= when; }
    bool heard_since(Ticks when) const { return heard >= when; }
    /// When the target was last seen or heard. It is empty if the target is unknown.
    std::optional<Ticks> latest() const { return std::max(seen, heard); }

    /// Dead reckoning: where the target should be now. Its last known velocity is extrapolated for
    /// at most `max_extrapolation`, and never beyond an edge.
    Mover estimate(const Space& space, Ticks now, Ticks max_extrapolation,
                   float seconds_per_tick) const {
        const Ticks age = std::min(now - seen.value_or(now), max_extrapolation);
        const float seconds = static_cast<float>(age.count) * seconds_per_tick;
        if (!space.has_edges()) return advanced(space, last_known, seconds);
        return kept_inside(space, advanced(space, last_known, seconds));
    }

    /// Draws on Layer::Senses the last known position, its age, and the way from it to estimate().
    /// It draws nothing if the target is unknown.
    void draw(const Space& space, Ticks now, Ticks max_extrapolation, float seconds_per_tick,
              DebugSink debug) const;
};

}  // namespace toroids::ai
