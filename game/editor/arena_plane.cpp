#include "editor/arena_plane.hpp"

#include "content/levels/level_map.hpp"
#include "editor/level_schema.hpp"

namespace toroids::editor {

ArenaPlane ArenaPlane::of(const TomlNode& root) {
    const auto [least, most] = level_table().find("size")->range;
    const Vec2 size =
        ai::Box{{least, least}, {most, most}}.clamped(level_table().pair(root, "size"));
    const auto wrap = ai::find_name(wrap_names, as_text(root.peek("wrap")));
    return {{size, static_cast<Wrap>(wrap.value_or(0))}};
}

Vec2 ArenaPlane::corner_of_copy(Vec2 at) const {
    const auto along_axis = [](const ai::Axis& axis, float x) {
        return axis.wraps() ? std::floor(x / axis.side()) * axis.side() : 0;
    };
    return {along_axis(space.x(), at.x), along_axis(space.y(), at.y)};
}

Vec2 ArenaPlane::snapped(Vec2 at, float grid) const {
    const auto along_axis = [&](float x, float side) {
        const float line = std::round(x / grid) * grid;
        return std::abs(side - x) < std::abs(line - x) ? side : std::clamp(line, 0.0f, side);
    };
    const Vec2 local = wrapped(at);
    return corner_of_copy(at) + Vec2{along_axis(local.x, size().x), along_axis(local.y, size().y)};
}

Polyline ArenaPlane::recentred(Polyline points) const {
    const auto [low, high] = bounds_of(points);
    const Vec2 corner = corner_of_copy((low + high) / 2);
    for (Vec2& point : points) point -= corner;
    return points;
}

ai::Box bounds_of(std::span<const Vec2> points, float margin) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
    return ai::Box::around({left.x, top.y}, {right.x, bottom.y}, margin);
}

}  // namespace toroids::editor
