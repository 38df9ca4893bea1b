// Combining steering behaviours: weighted blending (a weighted truncated sum) and prioritised
// acceleration allocation. Neither result is longer than `max_acceleration`.
#pragma once

#include <initializer_list>

#include "toroids/ai/space/vec2.hpp"

namespace toroids::ai {

struct WeightedSteering {
    Vec2 acceleration;
    float weight = 1;
};

/// Returns the weighted sum. It is smooth, but opposed behaviours cancel.
Vec2 blend_weighted(std::initializer_list<WeightedSteering> parts, float max_acceleration);

/// Each part, in order, takes what it needs from the acceleration that is left, and may not oppose
/// the parts before it. So an urgent swerve is never diluted.
Vec2 blend_by_priority(std::initializer_list<Vec2> parts, float max_acceleration);

}  // namespace toroids::ai
