#include "history/tick_profiler.hpp"

#include <algorithm>

#include "content/units.hpp"

namespace toroids {

void TickProfiler::note(const SystemTimings& laps, ai::Planner::SearchStats before,
                        ai::Planner::SearchStats after) {
    constexpr int kept = 2 * ticks_a_second;
    samples_.push_back(
        {laps, {after.searches - before.searches, after.expanded - before.expanded}});
    if (samples_.size() > kept) samples_.pop_front();
}

TickProfiler::ProfileSummary TickProfiler::summary() const {
    const auto count = static_cast<float>(samples_.size());
    ProfileSummary all;
    for (const auto& [laps, effort] : samples_) {
        float& total = all.totals.emplace_back();
        for (const auto& [system, microseconds] : laps.all()) {
            const auto known = std::ranges::find(all.costs, system, &SystemCost::system);
            SystemCost& cost =
                known != all.costs.end() ? *known : all.costs.emplace_back(SystemCost{system});
            cost.mean += microseconds / count;
            cost.most = std::max(cost.most, microseconds);
            total += microseconds;
        }
        all.searches += static_cast<float>(effort.searches) * ticks_a_second / count;
        all.expanded += static_cast<float>(effort.expanded) * ticks_a_second / count;
    }
    return all;
}

}  // namespace toroids
