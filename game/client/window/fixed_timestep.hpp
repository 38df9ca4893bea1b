// A fixed-timestep accumulator. It turns real time into whole ticks, so that the game runs at the
// same speed on any display.
#pragma once

#include <algorithm>

#include "content/units.hpp"

namespace toroids {

class FixedTimestep {
public:
    /// Returns the number of ticks to run now that `elapsed` more seconds have passed. Most of a
    /// long stall is dropped, because catching up would only make the next frame later still.
    int advance(double elapsed, double speed = 1) {
        elapsed = std::min(elapsed, max_frame_seconds);
        const double frozen = std::min(elapsed, hit_stop_left_);
        hit_stop_left_ -= frozen;
        accumulator_ += (elapsed - frozen) * speed * ticks_per_second;
        const int ticks = static_cast<int>(accumulator_);
        accumulator_ -= ticks;
        return ticks;
    }

    /// How far behind the latest tick to draw, in seconds, so that motion looks smooth.
    float lag() const { return static_cast<float>(1 - accumulator_) * tick_seconds; }

    void hit_stop() { hit_stop_left_ = hit_stop_seconds; }

private:
    static constexpr double max_frame_seconds = 0.1;
    static constexpr double hit_stop_seconds = 0.04;

    double accumulator_ = 0;  // the fraction of a tick not yet simulated
    double hit_stop_left_ = 0;
};

}  // namespace toroids
