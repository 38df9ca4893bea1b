#include "history/tick_profiler.hpp"

#include <algorithm>

#include "content/units.hpp"

namespace toroids {

void TickProfiler::record(const SystemTimings& timings, ai::Planner::SearchStats before,
                          ai::Planner::SearchStats after) {
    constexpr int max_samples = 2 * ticks_per_second;
    samples_.push_back(
        {timings, {after.searches - before.searches, after.expanded - before.expanded}});
    if (samples_.size() > max_samples) samples_.pop_front();
}

TickProfiler::ProfileSummary TickProfiler::summary() const {
    const auto count = static_cast<float>(samples_.size());
    ProfileSummary all;
    for (const auto& [timings, search_stats] : samples_) {
        float& total = all.totals.emplace_back();
        for (const auto& [system, microseconds] : timings.all()) {
            const auto known = std::ranges::find(all.costs, system, &SystemTimeCost::system);
            SystemTimeCost& cost =
                known != all.costs.end() ? *known : all.costs.emplace_back(SystemTimeCost{system});
            cost.mean += microseconds / count;
            cost.peak = std::max(cost.peak, microseconds);
            total += microseconds;
        }
        all.searches_per_second +=
            static_cast<float>(search_stats.searches) * ticks_per_second / count;
        all.expanded_per_second +=
            static_cast<float>(search_stats.expanded) * ticks_per_second / count;
    }
    return all;
}

}  // namespace toroids
