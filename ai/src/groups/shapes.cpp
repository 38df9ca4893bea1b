#include "toroids/ai/groups/shapes.hpp"

#include <algorithm>

namespace toroids::ai {
namespace {

// Maps an index to 0, 1, -1, 2, -2 and so on. Slots fill from the middle outwards, so that an
// outermost slot is the first to go.
float centred_index(std::size_t i) {
    const std::size_t steps = (i + 1) / 2;
    return static_cast<float>(steps) * (i % 2 == 1 ? 1.0f : -1.0f);
}

// A V of up to seven, then another behind it, so that a large wedge is deep and not only wide.
Vec2 wedge_offset(std::size_t i) {
    constexpr std::size_t rank_size = 7;
    constexpr Vec2 arm{-0.6f, 0.8f};
    constexpr float rank_depth = 1.3f;
    const std::size_t rank = i / rank_size;
    const float out = centred_index(i % rank_size);
    return {arm.x * std::abs(out) - rank_depth * static_cast<float>(rank), arm.y * out};
}

Vec2 box_offset(std::size_t i, std::size_t count) {
    const auto across = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<float>(count))));
    const std::size_t rank = i / across;
    return {-static_cast<float>(rank), centred_index(i % across)};
}

Vec2 curve_offset(const FormationShape& shape, std::size_t i, std::size_t count) {
    const auto ships = static_cast<float>(count);
    if (shape.pattern == Pattern::Ring) {
        const Angle step = full_turn / ships;
        const float radius = count > 1 ? shape.spacing / (2 * std::sin(step.radians / 2)) : 0;
        return direction(step * centred_index(i)) * std::max(shape.least_radius, radius);
    }
    const float radius = std::max(shape.least_radius, shape.spacing * ships / half_turn.radians);
    const Angle step{2 * std::asin(std::min(1.0f, shape.spacing / (2 * radius)))};
    return direction(step * (centred_index(i) - (count % 2 == 0 ? 0.5f : 0))) * radius;
}

FormationSlot fixed_slot(const FormationShape& shape, std::size_t i) {
    if (i < shape.fixed.size()) return shape.fixed[i];
    float rear = 0;
    for (const FormationSlot& slot : shape.fixed) rear = std::min(rear, slot.offset.x);
    return {{rear - shape.spacing * static_cast<float>(i - shape.fixed.size() + 1), 0}};
}

FormationSlot pattern_slot(const FormationShape& shape, std::size_t i, std::size_t count) {
    switch (shape.pattern) {
        case Pattern::Wedge: return {wedge_offset(i) * shape.spacing};
        case Pattern::Line: return {Vec2{0, centred_index(i)} * shape.spacing};
        case Pattern::Column: return {Vec2{-static_cast<float>(i), 0} * shape.spacing};
        case Pattern::Box: return {box_offset(i, count) * shape.spacing};
        case Pattern::Ring:
        case Pattern::Arc: return {curve_offset(shape, i, count)};
        case Pattern::Fixed: return fixed_slot(shape, i);
    }
    return {};
}

}  // namespace

FormationSlots lay_out(const FormationShape& shape, std::size_t count) {
    const std::size_t group = shape.each ? shape.group : 1;
    const std::size_t groups = (count + group - 1) / group;
    FormationSlots slots;
    for (std::size_t i = 0; i < groups; ++i) {
        const FormationSlot outer = pattern_slot(shape, i, groups);
        if (!shape.each) {
            slots.push_back(outer);
            continue;
        }
        for (const FormationSlot& inner : lay_out(*shape.each, std::min(group, count - i * group)))
            slots.push_back({outer.offset + inner.offset, inner.role ? inner.role : outer.role});
    }
    return slots;
}

}  // namespace toroids::ai
