// What the last two seconds of ticks have cost, system by system.
#pragma once

#include <deque>

#include "sim/system_timings.hpp"
#include "toroids/ai/planning/goap.hpp"

namespace toroids {

class TickProfiler {
public:
    /// In microseconds a tick.
    struct SystemCost {
        std::string_view system;
        float mean = 0;
        float most = 0;
    };

    struct ProfileSummary {
        std::vector<SystemCost> costs;  ///< in the order that they run
        std::vector<float> totals;      ///< by tick, the latest last
        float searches = 0;             ///< by the planner; this and the next are a second
        float expanded = 0;
    };

    /// `before` and `after` are the planner's, either side of the tick.
    void note(const SystemTimings& laps, ai::Planner::SearchStats before,
              ai::Planner::SearchStats after);
    ProfileSummary summary() const;

private:
    struct TickSample {
        SystemTimings laps;
        ai::Planner::SearchStats effort;
    };

    std::deque<TickSample> samples_;
};

}  // namespace toroids
