#include "toroids/ai/groups/shapes.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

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
        const float radius = count > 1 ? shape.spacing / (2 * portable::sin(step.radians / 2)) : 0;
        return direction(step * centred_index(i)) * std::max(shape.least_radius, radius);
    }
    const float radius = std::max(shape.least_radius, shape.spacing * ships / half_turn.radians);
    const Angle step{2 * portable::asin(std::min(1.0f, shape.spacing / (2 * radius)))};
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

// Checks a shape's own fields, and not those of the shape inside it.
void validate_outer_shape(const FormationShape& shape) {
    const auto require = [](bool holds, const char* rule) {
        if (!holds) throw std::invalid_argument(std::string("formation shape: ") + rule);
    };
    const auto is_distance = [](float value) { return std::isfinite(value) && value >= 0; };
    require(shape.pattern <= Pattern::Fixed, "`pattern` is not a Pattern");
    require(is_distance(shape.spacing), "`spacing` must be finite and not negative");
    require(is_distance(shape.least_radius), "`least_radius` must be finite and not negative");
    require(!shape.each || shape.group > 0, "`group` must be at least 1");
    for (const FormationSlot& slot : shape.fixed)
        require(std::isfinite(slot.offset.x) && std::isfinite(slot.offset.y),
                "the offset of a fixed slot must be finite");
}

FormationSlots lay_out_valid(const FormationShape& shape, std::size_t count) {
    const std::size_t group = shape.each ? shape.group : 1;
    const std::size_t groups = count / group + (count % group > 0 ? 1 : 0);
    FormationSlots slots;
    for (std::size_t i = 0; i < groups; ++i) {
        const FormationSlot outer = pattern_slot(shape, i, groups);
        if (!shape.each) {
            slots.push_back(outer);
            continue;
        }
        for (const FormationSlot& inner :
             lay_out_valid(*shape.each, std::min(group, count - i * group)))
            slots.push_back({outer.offset + inner.offset, inner.role ? inner.role : outer.role});
    }
    return slots;
}

}  // namespace

FormationSlots lay_out(const FormationShape& shape, std::size_t count) {
    SmallVector<const FormationShape*, 8> outer;
    for (const FormationShape* level = &shape; level != nullptr; level = level->each.get()) {
        if (std::ranges::count(outer, level) > 0)
            throw std::invalid_argument("formation shape: `each` leads back to the shape itself");
        validate_outer_shape(*level);
        outer.push_back(level);
    }
    return lay_out_valid(shape, count);
}

}  // namespace toroids::ai
