#include "history/retention_policy.hpp"

#include <algorithm>

namespace toroids {
namespace {

constexpr std::size_t typical_ship_count = 80;
constexpr int max_snapshots = 34;
constexpr int min_snapshots = 4;
// Snapshots within these times of the end, and of the current tick, are not thinned out.
constexpr Ticks kept_before_end{65 * ticks_per_second};
constexpr Ticks kept_around_now{5 * ticks_per_second};
constexpr Ticks timeline_length{20 * 60 * ticks_per_second};

// Returns the evictable snapshot whose removal leaves the smallest gap.
std::optional<Ticks> smallest_gap_snapshot(std::span<const Ticks> snapshot_times, Ticks now,
                                           Ticks end) {
    std::optional<Ticks> evicted;
    Ticks min_gap = end;
    for (std::size_t i = 1; i + 1 < snapshot_times.size(); ++i) {
        const Ticks at = snapshot_times[i];
        const Ticks gap = snapshot_times[i + 1] - snapshot_times[i - 1];
        const bool is_kept =
            at >= end - kept_before_end || std::max(at - now, now - at) <= kept_around_now;
        if (is_kept || gap >= min_gap) continue;
        evicted = at;
        min_gap = gap;
    }
    return evicted;
}

}  // namespace

SnapshotRetentionPolicy::SnapshotRetentionPolicy(std::size_t ships)
    : load_factor_(static_cast<int>(std::max<std::size_t>(1, ships / typical_ship_count))) {}

std::optional<Ticks> SnapshotRetentionPolicy::snapshot_to_evict(
    std::span<const Ticks> snapshot_times, Ticks now, Ticks end) const {
    if (std::ssize(snapshot_times) <= std::max(min_snapshots, max_snapshots / load_factor_))
        return std::nullopt;
    if (load_factor_ == 1) return smallest_gap_snapshot(snapshot_times, now, end);
    // Too few snapshots fit to cover the match evenly, so evict the oldest after the first.
    return snapshot_times[1] != now ? snapshot_times[1] : snapshot_times[2];
}

std::optional<Ticks> SnapshotRetentionPolicy::timeline_start(Ticks now) const {
    if (now.count % std::max(ticks_per_second, 60 * ticks_per_second / load_factor_) != 0)
        return std::nullopt;
    // With more ships each ship also has more events, so the length falls quadratically.
    return now - Ticks{timeline_length.count / (load_factor_ * (load_factor_ + 3) / 4)} -
           kept_around_now;
}

bool SnapshotRetentionPolicy::is_catch_up_too_long(Ticks catch_up) const {
    return load_factor_ > 1 && catch_up > snapshot_period + snapshot_period;
}

}  // namespace toroids
