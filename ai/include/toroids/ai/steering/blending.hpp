// Two ways to make one acceleration out of several. Neither result is longer than `most`.
#pragma once

#include <initializer_list>

#include "toroids/ai/space/vec2.hpp"

namespace toroids::ai {

struct WeightedSteering {
    Vec2 acceleration;
    float weight = 1;
};

/// The weighted sum. Smooth, but opposed urges cancel.
Vec2 blend_weighted(std::initializer_list<WeightedSteering> parts, float most);

/// Each part, in order, takes what it needs from what the engines have left, and may not undo the
/// parts before it. So an urgent swerve is never watered down.
Vec2 blend_by_priority(std::initializer_list<Vec2> parts, float most);

}  // namespace toroids::ai
