#include "toroids/ai/decide/pacing.hpp"

#include <algorithm>

namespace toroids::ai {

bool Pacing::update(const PacingParams& params, float stress, Ticks now) {
    intensity = std::clamp(intensity + stress - params.fade, 0.0f, 1.0f);
    const Ticks age = now - since;
    const PacingPhase before = phase;
    switch (phase) {
        case PacingPhase::BuildUp:
            if (intensity >= params.peak_at || age >= params.longest_build_up)
                phase = PacingPhase::Peak;
            break;
        case PacingPhase::Peak:
            if (age >= params.peak) phase = PacingPhase::Lull;
            break;
        case PacingPhase::Lull:
            if ((age >= params.shortest_lull && intensity <= params.calm_at) ||
                age >= params.longest_lull)
                phase = PacingPhase::BuildUp;
            break;
    }
    if (phase != before) since = now;
    return phase != before;
}

}  // namespace toroids::ai
