#include "client/render/render_quality.hpp"

#include <algorithm>
#include <utility>

namespace toroids {

// With vsync, presenting waits for the refresh. That wait is not work, unless the frame missed a
// refresh. A compositor can also stall a covered window indefinitely. SDL2 cannot tell that a
// window is covered, but such a window never has the focus.
double load_of(const FrameTiming& frame) {
    const bool has_waited = frame.has_vsync && (frame.total < 1.3 || !frame.has_focus);
    return has_waited ? frame.before_presenting : frame.total;
}

// An explosion can add 50% to a frame's time. So for hardly any frame to be late, a typical frame
// must leave that much headroom.
void QualityGovernor::note(double load) {
    constexpr double busy_load = 0.45;
    // The glow is most of the game's look, so it is given up less readily.
    const double close_load = level_ + 2 == qualities.size() ? 0.85 : 0.7;
    if (warm_up_ > 0) {
        --warm_up_;
        return;
    }
    close_ += load > close_load ? 1 : 0;
    busy_ += load > busy_load ? 1 : 0;
    const bool must_shed = close_ > window / 6 && level_ + 1 < qualities.size();
    if (++frames_ < window && !must_shed) return;
    calm_windows_ = busy_ <= window / 10 && !must_shed ? calm_windows_ + 1 : 0;
    if (must_shed) {
        ++level_;
        // Back off after a failed raise, so that the quality does not flicker.
        if (std::exchange(has_climbed_, false)) backoff_ = std::min(3 * backoff_, most_backoff);
    } else if (calm_windows_ >= backoff_ && level_ > 0) {
        --level_;
        if (std::exchange(has_climbed_, true)) backoff_ = least_backoff;  // the last raise held
        calm_windows_ = 0;
    }
    frames_ = close_ = busy_ = 0;
}

}  // namespace toroids
