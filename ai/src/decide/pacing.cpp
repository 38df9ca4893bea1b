#include "toroids/ai/decide/pacing.hpp"

#include <algorithm>
#include <cmath>

#include "../core/definition_check.hpp"

namespace toroids::ai {

void validate(const PacingParams& params) {
    const DefinitionCheck check("pacing");
    check.fraction(params.peak_at, "peak_at");
    check.fraction(params.calm_at, "calm_at");
    check.require(params.calm_at < params.peak_at, "calm_at must be below peak_at");
    check.fraction(params.fade, "fade");
    check.not_negative(params.longest_build_up, "longest_build_up");
    check.not_negative(params.peak, "peak");
    check.not_negative(params.shortest_lull, "shortest_lull");
    check.require(params.shortest_lull <= params.longest_lull,
                  "shortest_lull must not exceed longest_lull");
}

bool Pacing::update(const PacingParams& params, float stress, Ticks now) {
    if (const float next = intensity + stress - params.fade; !std::isnan(next))
        intensity = std::clamp(next, 0.0f, 1.0f);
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
