#include "history/retention_policy.hpp"

#include <algorithm>

namespace toroids {
namespace {

constexpr std::size_t usual_crowd = 80;
constexpr int most_copies = 50;
constexpr int fewest_copies = 4;
// Snapshots within these times of the end, and of the current tick, are not thinned out.
constexpr Ticks kept_before_end{65 * ticks_a_second};
constexpr Ticks kept_around_now{5 * ticks_a_second};
constexpr Ticks timeline_length{20 * 60 * ticks_a_second};

// Returns the evictable snapshot whose removal leaves the smallest gap.
std::optional<Ticks> least_missed(std::span<const Ticks> copies, Ticks now, Ticks end) {
    std::optional<Ticks> spare;
    Ticks least_gap = end;
    for (std::size_t i = 1; i + 1 < copies.size(); ++i) {
        const Ticks at = copies[i];
        const Ticks gap = copies[i + 1] - copies[i - 1];
        const bool is_kept =
            at >= end - kept_before_end || std::max(at - now, now - at) <= kept_around_now;
        if (is_kept || gap >= least_gap) continue;
        spare = at;
        least_gap = gap;
    }
    return spare;
}

}  // namespace

RetentionPolicy::RetentionPolicy(std::size_t ships)
    : crowds_(static_cast<int>(std::max<std::size_t>(1, ships / usual_crowd))) {}

std::optional<Ticks> RetentionPolicy::spare_copy(std::span<const Ticks> copies, Ticks now,
                                                 Ticks end) const {
    if (std::ssize(copies) <= std::max(fewest_copies, most_copies / crowds_)) return std::nullopt;
    if (crowds_ == 1) return least_missed(copies, now, end);
    // Too few snapshots fit to cover the match evenly, so evict the oldest after the first.
    return copies[1] != now ? copies[1] : copies[2];
}

std::optional<Ticks> RetentionPolicy::timeline_start(Ticks now) const {
    if (now.count % std::max(ticks_a_second, 60 * ticks_a_second / crowds_) != 0)
        return std::nullopt;
    // With more ships each ship also has more events, so the length falls quadratically.
    return now - Ticks{timeline_length.count / (crowds_ * (crowds_ + 3) / 4)} - kept_around_now;
}

bool RetentionPolicy::is_too_far(Ticks catch_up) const {
    return crowds_ > 1 && catch_up > copy_period + copy_period;
}

}  // namespace toroids
