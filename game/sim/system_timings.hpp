// Measures the time that each system takes in a tick, for the lab's profiler. No simulation result
// depends on it.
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

    /// Enables timing. Until then, end() costs only a branch.
    void start() { last_ = Clock::now(); }
    /// Records the time since the last call under `system`, which must be a string literal.
    void end(std::string_view system) {
        if (!last_) return;
        const Clock::time_point now = Clock::now();
        timings_.push_back(
            {system, std::chrono::duration<float, std::micro>(now - *last_).count()});
        last_ = now;
    }
    std::span<const SystemTiming> all() const { return timings_; }

private:
    using Clock = std::chrono::steady_clock;

    std::optional<Clock::time_point> last_;
    std::vector<SystemTiming> timings_;
};

}  // namespace toroids
