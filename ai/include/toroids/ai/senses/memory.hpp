// The last known position of one target. An agent acts on this and never on the truth, which is
// what lets a player break its line of sight, double back, and get away.
#pragma once

#include <optional>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/space/torus.hpp"

namespace toroids::ai {

struct TargetMemory {
    Mover last_known;
    std::optional<Ticks> seen;   ///< when it was last seen
    std::optional<Ticks> heard;  ///< when it was last heard

    /// A sighting beats any noise, even a later one: sight may take longer to come through.
    void saw(const Mover& target, Ticks when) {
        seen = when;
        last_known = target;
    }

    /// A noise gives no course, so it moves the fix only when no sighting is within `trust` of it.
    void heard_at(Point at, Ticks when, Ticks trust) {
        if (!seen_since(when - trust)) last_known = {at, {}, last_known.radius};
        heard = when;
    }

    bool seen_since(Ticks when) const { return seen >= when; }
    bool heard_since(Ticks when) const { return heard >= when; }
    std::optional<Ticks> latest() const { return std::max(seen, heard); }

    /// Where the target should be now. A course is followed for `trust` ticks and no further.
    Mover estimate(const Torus& torus, Ticks now, Ticks trust, float seconds_a_tick) const {
        const Ticks age = std::min(now - seen.value_or(now), trust);
        return advanced(torus, last_known, static_cast<float>(age.count) * seconds_a_tick);
    }
};

}  // namespace toroids::ai
