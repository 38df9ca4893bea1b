#include "render/quality.hpp"

#include <utility>

namespace toroids {

// An explosion can add half as much again to a frame. So for hardly any to be late, the usual one
// must leave that much room.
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
        if (std::exchange(has_climbed_, false)) patience_ *= 3;  // so that it does not flicker
    } else if (calm_windows_ >= patience_ && level_ > 0) {
        --level_;
        has_climbed_ = true;
        calm_windows_ = 0;
    }
    frames_ = close_ = busy_ = 0;
}

}  // namespace toroids
