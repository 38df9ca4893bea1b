// A director's sense of drama. It keeps an estimate of how hard pressed the player feels, and goes
// round three phases: it builds up until that is high, holds the peak for a moment, and then
// leaves a lull. So a player who is coping gets more, and one who is not gets a rest.
#pragma once

#include <cstdint>

#include "toroids/ai/core/ticks.hpp"

namespace toroids::ai {

enum class PacingPhase : std::uint8_t { BuildUp, Peak, Lull };

/// Intensity runs from 0 to 1.
struct PacingParams {
    float peak_at = 0.8f;
    float calm_at = 0.3f;  ///< a lull lasts until it is down to this; below `peak_at`
    float fade = 0.001f;   ///< lost each tick
    Ticks longest_build_up{1800};
    Ticks peak{300};
    Ticks shortest_lull{360};
    Ticks longest_lull{1200};
};

struct Pacing {
    float intensity = 0;
    PacingPhase phase = PacingPhase::BuildUp;
    Ticks since;

    /// Call once a tick, with what that tick adds to the intensity. Returns whether the phase has
    /// changed.
    bool update(const PacingParams& tempo, float stress, Ticks now);
};

}  // namespace toroids::ai
