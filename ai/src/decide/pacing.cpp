#include "toroids/ai/decide/pacing.hpp"

#include <algorithm>

namespace toroids::ai {

bool Pacing::update(const PacingParams& tempo, float stress, Ticks now) {
    intensity = std::clamp(intensity + stress - tempo.fade, 0.0f, 1.0f);
    const Ticks age = now - since;
    const PacingPhase before = phase;
    switch (phase) {
        case PacingPhase::BuildUp:
            if (intensity >= tempo.peak_at || age >= tempo.longest_build_up)
                phase = PacingPhase::Peak;
            break;
        case PacingPhase::Peak:
            if (age >= tempo.peak) phase = PacingPhase::Lull;
            break;
        case PacingPhase::Lull:
            if ((age >= tempo.shortest_lull && intensity <= tempo.calm_at) ||
                age >= tempo.longest_lull)
                phase = PacingPhase::BuildUp;
            break;
    }
    if (phase != before) since = now;
    return phase != before;
}

}  // namespace toroids::ai
