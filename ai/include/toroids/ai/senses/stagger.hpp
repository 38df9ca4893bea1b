// Staggered updates (time slicing by frequency and phase): each agent senses and decides once a
// period, on a tick picked by its number. The work is spread evenly, and a group does not react in
// unison.
#pragma once

#include <algorithm>
#include <cstdint>

#include "toroids/ai/core/ticks.hpp"

namespace toroids::ai {

/// Whether `agent` updates on the tick `now`. A period of less than one tick counts as one.
constexpr bool is_update_tick(Ticks now, Ticks period, std::uint32_t agent) {
    return (static_cast<std::uint32_t>(now.count) + agent) %
               static_cast<std::uint32_t>(std::max(1, period.count)) ==
           0;
}

/// A coarser schedule, for agents that are not even visited on every tick. Agents with the same
/// `group` are visited together.
class UpdateSchedule {
public:
    /// Throws std::invalid_argument unless `period` is positive.
    constexpr UpdateSchedule(Ticks period, std::uint32_t group)
        // The phase is hashed, because groups are often numbered a fixed step apart.
        : period_(period), phase_(period.count == 1 ? 0 : group * 2654435761U >> 16U) {
        if (period.count < 1) reject_period();
    }

    constexpr Ticks period() const { return period_; }
    constexpr bool is_visited(Ticks now) const {
        return period_.count == 1 || ai::is_update_tick(now, period_, phase_);
    }
    /// Call on a visit. Like ai::is_update_tick(), for work that is done on only some visits.
    constexpr bool is_update_tick(Ticks now, Ticks every, std::uint32_t agent) const {
        const Ticks visits{(now.count + static_cast<std::int32_t>(phase_)) / period_.count};
        return ai::is_update_tick(visits, {std::max(1, every.count / period_.count)}, agent);
    }

private:
    [[noreturn]] static void reject_period();

    Ticks period_;
    std::uint32_t phase_;
};

}  // namespace toroids::ai
