// How much detail to draw, and a governor that sheds it when frames run late.
#pragma once

#include <array>
#include <cstddef>

namespace toroids {

struct Quality {
    bool haze = true;
    bool glow = true;
    bool ripples = true;
    bool grid = true;
    float particles = 1;  ///< the share that are made
};

/// Best first.
inline constexpr std::array qualities{
    Quality{},
    Quality{.haze = false},
    Quality{.haze = false, .ripples = false, .particles = 0.6f},
    Quality{.haze = false, .ripples = false, .grid = false, .particles = 0.45f},
    Quality{.haze = false, .glow = false, .ripples = false, .grid = false, .particles = 0.3f},
};

class QualityGovernor {
public:
    std::size_t level() const { return level_; }
    const Quality& quality() const { return qualities.at(level_); }

    /// `load` is the frame's time as a share of the time that it may take.
    void note(double load) {
        if (warm_up_ > 0) {
            --warm_up_;
            return;
        }
        late_ += load > 1 ? 1 : 0;
        tight_ += load > roomy ? 1 : 0;
        if (++frames_ < window) return;
        calm_windows_ = tight_ <= window / 10 ? calm_windows_ + 1 : 0;
        if (late_ > window / 8 && level_ + 1 < qualities.size()) {
            ++level_;
            patience_ += patience_;  // each failure makes it slower to try again
        } else if (calm_windows_ >= patience_ && level_ > 0) {
            --level_;
            calm_windows_ = 0;
        }
        frames_ = late_ = tight_ = 0;
    }

    /// After a resize, what it has learnt no longer holds.
    void reset() { *this = {}; }

private:
    // Frames are judged in windows, so that one stall changes nothing.
    static constexpr int window = 30;
    static constexpr double roomy = 0.6;

    std::size_t level_ = 0;
    int warm_up_ = window;  // the first frames also compile shaders and fill caches
    int frames_ = 0;
    int late_ = 0;
    int tight_ = 0;
    long calm_windows_ = 0;
    long patience_ = 10;
};

}  // namespace toroids
