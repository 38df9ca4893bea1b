#include "toroids/ai/decide/pacing.hpp"

#include <algorithm>

namespace toroids::ai {

bool Pacing::update(const Tempo& tempo, float stress, Ticks now) {
    intensity = std::clamp(intensity + stress - tempo.fade, 0.0f, 1.0f);
    const Ticks age = now - since;
    const Phase before = phase;
    switch (phase) {
        case Phase::BuildUp:
            if (intensity >= tempo.peak_at || age >= tempo.longest_build_up) phase = Phase::Peak;
            break;
        case Phase::Peak:
            if (age >= tempo.peak) phase = Phase::Lull;
            break;
        case Phase::Lull:
            if ((age >= tempo.shortest_lull && intensity <= tempo.calm_at) ||
                age >= tempo.longest_lull)
                phase = Phase::BuildUp;
            break;
    }
    if (phase != before) since = now;
    return phase != before;
}

}  // namespace toroids::ai
