// Where a tick's time goes, for the lab's profiler. No result depends on it.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace toroids {

class SystemTimings {
public:
    struct SystemTiming {
        std::string_view system;
        float microseconds = 0;
    };

    /// Until this is called, end() costs a branch.
    void start() { last_ = Clock::now(); }
    /// The time since the last call went on `system`, which is a literal.
    void end(std::string_view system) {
        if (!last_) return;
        const Clock::time_point now = Clock::now();
        laps_.push_back({system, std::chrono::duration<float, std::micro>(now - *last_).count()});
        last_ = now;
    }
    std::span<const SystemTiming> all() const { return laps_; }

private:
    using Clock = std::chrono::steady_clock;

    std::optional<Clock::time_point> last_;
    std::vector<SystemTiming> laps_;
};

}  // namespace toroids
