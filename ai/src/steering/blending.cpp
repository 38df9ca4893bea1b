#include "toroids/ai/steering/blending.hpp"

#include <algorithm>

namespace toroids::ai {

Vec2 blend_weighted(std::initializer_list<WeightedSteering> parts, float max_acceleration) {
    Vec2 sum;
    for (const WeightedSteering& part : parts) sum += part.acceleration * part.weight;
    return limited(sum, max_acceleration);
}

Vec2 blend_by_priority(std::initializer_list<Vec2> parts, float max_acceleration) {
    Vec2 sum;
    for (Vec2 part : parts) {
        const Vec2 sum_direction = unit(sum);
        part -= sum_direction * std::min(0.0f, dot(part, sum_direction));
        sum += limited(part, std::max(0.0f, max_acceleration - length(sum)));
    }
    return sum;
}

}  // namespace toroids::ai
