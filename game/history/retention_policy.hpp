// How much of its past a History keeps. A copy and a timeline cost in proportion to the ships, so
// in a crowd it keeps less of each.
#pragma once

#include <optional>
#include <span>

#include "content/units.hpp"

namespace toroids {

class RetentionPolicy {
public:
    static constexpr Ticks copy_period{3 * ticks_a_second};

    explicit RetentionPolicy(std::size_t ships);

    /// The copy to give up, if there are too many. `copies` is sorted; its first and last stay.
    std::optional<Ticks> spare_copy(std::span<const Ticks> copies, Ticks now, Ticks end) const;
    /// On the ticks when the timeline is to be trimmed: what it may forget before.
    std::optional<Ticks> timeline_start(Ticks now) const;
    /// Whether playing this many ticks, to reach one, would stop the window for too long.
    bool is_too_far(Ticks catch_up) const;

private:
    int crowds_;  // how many times over it has the ships of a usual level; at least 1
};

}  // namespace toroids
