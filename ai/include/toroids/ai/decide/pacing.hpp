// Adaptive pacing for an AI director. It estimates the player's intensity (how hard pressed they
// feel) and cycles through three phases: build up until the intensity is high, sustain the peak
// briefly, then relax in a lull. So a player who is coping gets more, and one who is not gets a
// rest.
#pragma once

#include <cstdint>

#include "toroids/ai/core/ticks.hpp"

namespace toroids::ai {

enum class Phase : std::uint8_t { BuildUp, Peak, Lull };

/// Intensity runs from 0 to 1.
struct PacingParams {
    float peak_at = 0.8f;
    /// A lull lasts until intensity falls to this. Must be below `peak_at`.
    float calm_at = 0.3f;
    float fade = 0.001f;  ///< The intensity lost per tick.
    Ticks longest_build_up{1800};
    Ticks peak{300};
    Ticks shortest_lull{360};
    Ticks longest_lull{1200};
};

/// Throws std::invalid_argument for parameters that are surely a mistake. Pacing::update() is safe
/// with any.
void validate(const PacingParams& params);

struct Pacing {
    float intensity = 0;
    Phase phase = Phase::BuildUp;
    Ticks since;

    /// Call once per tick. `stress` is the intensity that this tick adds, and is ignored if it is
    /// NaN. Returns whether the phase changed.
    bool update(const PacingParams& params, float stress, Ticks now);
};

}  // namespace toroids::ai
