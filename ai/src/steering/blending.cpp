#include "toroids/ai/steering/blending.hpp"

#include <algorithm>

namespace toroids::ai {

Vec2 blend_weighted(std::initializer_list<WeightedSteering> parts, float most) {
    Vec2 sum;
    for (const WeightedSteering& part : parts) sum += part.acceleration * part.weight;
    return limited(sum, most);
}

Vec2 blend_by_priority(std::initializer_list<Vec2> parts, float most) {
    Vec2 sum;
    for (Vec2 part : parts) {
        const Vec2 settled = unit(sum);
        part -= settled * std::min(0.0f, dot(part, settled));
        sum += limited(part, std::max(0.0f, most - length(sum)));
    }
    return sum;
}

}  // namespace toroids::ai
