#include "toroids/ai/decide/pacing.hpp"

#include <algorithm>

namespace toroids::ai {

bool Pacing::update(const PacingParams& params, float stress, Ticks now) {
    intensity = std::clamp(intensity + stress - params.fade, 0.0f, 1.0f);
    const Ticks age = now - since;
    const Phase before = phase;
    switch (phase) {
        case Phase::BuildUp:
            if (intensity >= params.peak_at || age >= params.longest_build_up) phase = Phase::Peak;
            break;
        case Phase::Peak:
            if (age >= params.peak) phase = Phase::Lull;
            break;
        case Phase::Lull:
            if ((age >= params.shortest_lull && intensity <= params.calm_at) ||
                age >= params.longest_lull)
                phase = Phase::BuildUp;
            break;
    }
    if (phase != before) since = now;
    return phase != before;
}

}  // namespace toroids::ai
