#include "client/render/render_quality.hpp"

#include <algorithm>
#include <utility>

namespace toroids {

// With vsync, presenting waits for the refresh. That wait is not work, unless the frame missed a
// refresh. A compositor can also stall a covered window indefinitely. SDL2 cannot tell that a
// window is covered, but such a window never has the focus.
double frame_load(const FrameTiming& frame) {
    const bool has_waited = frame.has_vsync && (frame.total < 1.3 || !frame.has_focus);
    return has_waited ? frame.before_presenting : frame.total;
}

// An explosion can add 50% to a frame's time. So for hardly any frame to be late, a typical frame
// must leave that much headroom.
void QualityGovernor::record_load(double load) {
    constexpr double busy_load = 0.45;
    // The glow is most of the game's look, so it is given up less readily.
    const double nearly_late_load = level_ + 2 == quality_levels.size() ? 0.85 : 0.7;
    if (warm_up_ > 0) {
        --warm_up_;
        return;
    }
    nearly_late_frames_ += load > nearly_late_load ? 1 : 0;
    busy_frames_ += load > busy_load ? 1 : 0;
    const bool must_lower = nearly_late_frames_ > window / 6 && level_ + 1 < quality_levels.size();
    if (++frames_ < window && !must_lower) return;
    calm_windows_ = busy_frames_ <= window / 10 && !must_lower ? calm_windows_ + 1 : 0;
    if (must_lower) {
        ++level_;
        // Back off after a failed raise, so that the quality does not flicker.
        if (std::exchange(has_raised_quality_, false))
            backoff_ = std::min(3 * backoff_, max_backoff);
    } else if (calm_windows_ >= backoff_ && level_ > 0) {
        --level_;
        if (std::exchange(has_raised_quality_, true))
            backoff_ = min_backoff;  // the last raise held
        calm_windows_ = 0;
    }
    frames_ = nearly_late_frames_ = busy_frames_ = 0;
}

}  // namespace toroids
