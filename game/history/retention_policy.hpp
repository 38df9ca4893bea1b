// Decides how many snapshots and how much timeline a MatchHistory keeps. The cost of both grows
// with the number of ships, so a match with very many ships keeps less of each.
#pragma once

#include <optional>
#include <span>

#include "content/units.hpp"

namespace toroids {

class SnapshotRetentionPolicy {
public:
    static constexpr Ticks snapshot_period{3 * ticks_per_second};

    explicit SnapshotRetentionPolicy(std::size_t ships);

    /// Returns the snapshot to evict, if there are too many. `snapshot_times` is sorted, and its
    /// first and last entries are never evicted.
    std::optional<Ticks> snapshot_to_evict(std::span<const Ticks> snapshot_times, Ticks now,
                                           Ticks end) const;
    /// Returns the earliest tick that the timeline must keep, or nothing if no trim is due at
    /// `now`.
    std::optional<Ticks> timeline_start(Ticks now) const;
    /// Whether simulating `catch_up` ticks for a seek would freeze the window for too long.
    bool is_catch_up_too_long(Ticks catch_up) const;

private:
    int load_factor_;  // The ship count as a multiple of a typical level's. At least 1.
};

}  // namespace toroids
