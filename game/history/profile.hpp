// What the last two seconds of ticks have cost, system by system.
#pragma once

#include <deque>

#include "sim/laps.hpp"
#include "toroids/ai/planning/goap.hpp"

namespace toroids {

class Profile {
public:
    /// In microseconds a tick.
    struct Cost {
        std::string_view system;
        float mean = 0;
        float most = 0;
    };

    struct Summary {
        std::vector<Cost> costs;    ///< in the order that they run
        std::vector<float> totals;  ///< by tick, the latest last
        float searches = 0;         ///< by the planner; this and the next are a second
        float expanded = 0;
    };

    /// `before` and `after` are the planner's, either side of the tick.
    void note(const Laps& laps, ai::Planner::Effort before, ai::Planner::Effort after);
    Summary summary() const;

private:
    struct Sample {
        Laps laps;
        ai::Planner::Effort effort;
    };

    std::deque<Sample> samples_;
};

}  // namespace toroids
