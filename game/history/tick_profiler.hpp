// Measures the time that each system has taken over the last two seconds of ticks.
#pragma once

#include <deque>

#include "sim/system_timings.hpp"
#include "toroids/ai/planning/goap.hpp"

namespace toroids {

class TickProfiler {
public:
    /// One system's cost, in microseconds per tick.
    struct SystemTimeCost {
        std::string_view system;
        float mean = 0;
        float peak = 0;
    };

    struct ProfileSummary {
        std::vector<SystemTimeCost> costs;  ///< In the order that the systems run.
        std::vector<float> totals;          ///< Microseconds for each tick, oldest first.
        float searches_per_second = 0;      ///< GOAP planner searches.
        float expanded_per_second = 0;
    };

    /// `before` and `after` are the planner's cumulative statistics before and after the tick.
    void record(const SystemTimings& timings, ai::Planner::SearchStats before,
                ai::Planner::SearchStats after);
    ProfileSummary summary() const;

private:
    struct TickTimingSample {
        SystemTimings timings;
        ai::Planner::SearchStats search_stats;
    };

    std::deque<TickTimingSample> samples_;
};

}  // namespace toroids
