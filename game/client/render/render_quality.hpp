// Levels of drawing detail, and a governor that lowers the level before frames run late.
#pragma once

#include <array>
#include <cstddef>

namespace toroids {

/// The widest lines that lose their anti-aliasing at low quality: those of the overlays and the
/// scenery, and those inside a ship or a rock.
inline constexpr float thin_line_pixels = 2.2f;
inline constexpr float fine_line_pixels = 1.25f;

struct RenderQuality {
    bool haze = true;
    bool glow = true;
    bool ripples = true;
    bool grid = true;
    bool smooth_debug_lines = true;
    bool smooth_details = true;  ///< whether the scenery and the finest lines are anti-aliased
    float particles = 1;         ///< the fraction of particles that are spawned
};

/// Ordered from the highest quality to the lowest.
inline constexpr std::array quality_levels{
    RenderQuality{},
    RenderQuality{.haze = false},
    RenderQuality{.haze = false, .ripples = false, .particles = 0.6f},
    RenderQuality{.haze = false,
                  .ripples = false,
                  .grid = false,
                  .smooth_debug_lines = false,
                  .particles = 0.45f},
    RenderQuality{.haze = false,
                  .glow = false,
                  .ripples = false,
                  .grid = false,
                  .smooth_debug_lines = false,
                  .smooth_details = false,
                  .particles = 0.3f},
};

/// Times are fractions of the frame interval.
struct FrameTiming {
    double before_presenting = 0;
    double total = 0;
    bool has_vsync = false;
    bool has_focus = true;
};

/// Returns the fraction of the frame interval spent working, rather than waiting for the display.
double frame_load(const FrameTiming& frame);

class QualityGovernor {
public:
    std::size_t level() const { return level_; }
    const RenderQuality& quality() const { return quality_levels.at(level_); }

    /// `load` is the frame's work as a fraction of the frame interval.
    void record_load(double load);

    /// Call it after a resize, when earlier measurements no longer apply.
    void reset() { *this = {}; }

private:
    // Frames are judged in windows, so that one stall changes nothing.
    static constexpr int window = 30;
    static constexpr int min_backoff = 4;
    static constexpr int max_backoff = 60;

    std::size_t level_ = 0;
    int warm_up_ = window;  // the first frames also compile shaders and fill caches
    int frames_ = 0;
    int nearly_late_frames_ = 0;  // includes frames that were late
    int busy_frames_ = 0;         // frames too busy for the next higher quality
    int calm_windows_ = 0;
    int backoff_ = min_backoff;  // calm windows needed before trying a higher quality
    bool has_raised_quality_ = false;
};

}  // namespace toroids
