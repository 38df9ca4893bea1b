// How much detail to draw, and a governor that sheds it before frames run late.
#pragma once

#include <array>
#include <cstddef>

namespace toroids {

struct RenderQuality {
    bool haze = true;
    bool glow = true;
    bool ripples = true;
    bool grid = true;
    float particles = 1;  ///< the share that are made
};

/// Best first.
inline constexpr std::array qualities{
    RenderQuality{},
    RenderQuality{.haze = false},
    RenderQuality{.haze = false, .ripples = false, .particles = 0.6f},
    RenderQuality{.haze = false, .ripples = false, .grid = false, .particles = 0.45f},
    RenderQuality{.haze = false, .glow = false, .ripples = false, .grid = false, .particles = 0.3f},
};

/// Times are shares of the time between frames.
struct FrameTiming {
    double before_presenting = 0;
    double total = 0;
    bool has_vsync = false;
    bool has_focus = true;
};

/// How much of a frame's time was work, and not waiting for the display.
double load_of(const FrameTiming& frame);

class QualityGovernor {
public:
    std::size_t level() const { return level_; }
    const RenderQuality& quality() const { return qualities.at(level_); }

    /// `load` is the frame's work as a share of the time between frames.
    void note(double load);

    /// After a resize, what it has learnt no longer holds.
    void reset() { *this = {}; }

private:
    // Frames are judged in windows, so that one stall changes nothing.
    static constexpr int window = 30;
    static constexpr int least_backoff = 4;
    static constexpr int most_backoff = 60;

    std::size_t level_ = 0;
    int warm_up_ = window;  // the first frames also compile shaders and fill caches
    int frames_ = 0;
    int close_ = 0;  // to being late, or late
    int busy_ = 0;   // too much so for the level above
    int calm_windows_ = 0;
    int backoff_ = least_backoff;  // in calm windows, before it tries the level above
    bool has_climbed_ = false;
};

}  // namespace toroids
