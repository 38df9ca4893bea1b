#include "toroids/ai/space/walls.hpp"

namespace toroids::ai {
namespace {

// These helpers work in flat coordinates whose origin is the start of the path.

Vec2 closest_point_on(Vec2 start, Vec2 span) { return start + span * share_along(span, -start); }

float segment_distance(Vec2 path, Vec2 start, Vec2 span) {
    const bool crosses = (cross(path, start) > 0) != (cross(path, start + span) > 0) &&
                         (cross(span, -start) > 0) != (cross(span, path - start) > 0);
    if (crosses) return 0;
    return std::sqrt(std::min({length_squared(closest_point_on(start, span)),
                               length_squared(closest_point_on(start - path, span)),
                               length_squared(closest_point_on(-start, path)),
                               length_squared(closest_point_on(-start - span, path))}));
}

std::optional<WallHit> cast_end_cap(Vec2 path, Vec2 centre, float radius) {
    const float closing = dot(path, centre);
    const float discriminant =
        closing * closing - length_squared(path) * (length_squared(centre) - radius * radius);
    if (closing <= 0 || discriminant < 0) return std::nullopt;
    const float fraction = (closing - std::sqrt(discriminant)) / length_squared(path);
    return WallHit{fraction, unit(path * fraction - centre, -unit(path))};
}

std::optional<WallHit> cast_side(Vec2 path, Vec2 start, Vec2 span, float radius) {
    const Vec2 normal = right_of(unit(span)) * (cross(span, start) > 0 ? -1.0f : 1.0f);
    const float closing = -dot(path, normal);
    const float gap = -dot(start, normal) - radius;
    if (closing <= 0 || gap < 0) return std::nullopt;
    const float reached = dot(path * (gap / closing) - start, span);
    if (reached < 0 || reached > length_squared(span)) return std::nullopt;
    return WallHit{gap / closing, normal};
}

// `inward` is the unit vector along the axis.
std::optional<WallHit> cast_axis_edges(const Axis& axis, std::uint32_t start, float span,
                                       float radius, Vec2 inward) {
    if (axis.wraps() || span == 0) return std::nullopt;
    const float from = axis.coordinate(start);
    const float gap = (span < 0 ? from : axis.side() - from) - radius;
    // A path that ends against the edge, as one to a clamped point does, must not hit by rounding.
    const float rounding = axis.side() * 0x1p-21f;
    const bool is_hit = gap + rounding < std::abs(span);  // It is false for NaN too.
    if (!is_hit) return std::nullopt;
    return WallHit{std::max(0.0f, gap) / std::abs(span), span < 0 ? inward : -inward};
}

std::optional<WallHit> cast_space_edges(const Space& space, Segment path, float radius) {
    const auto across = cast_axis_edges(space.x(), path.start.x, path.span.x, radius, {1, 0});
    const auto down = cast_axis_edges(space.y(), path.start.y, path.span.y, radius, {0, 1});
    return across && (!down || across->fraction <= down->fraction) ? across : down;
}

}  // namespace

Vec2 offset_to(const Space& space, Point from, Segment line) {
    const Vec2 start = space.displacement(from, line.start);
    Vec2 best = closest_point_on(start, line.span);
    space.for_each_image(start, Box::around({}, -line.span, length(best)), [&](Vec2 image) {
        const Vec2 offset = closest_point_on(image, line.span);
        if (length_squared(offset) < length_squared(best)) best = offset;
    });
    return best;
}

float distance_to(const Space& space, Point at, const Wall& wall) {
    return length(offset_to(space, at, wall.line)) - wall.radius;
}

float distance_to(const Space& space, Segment path, const Wall& wall, float max_distance) {
    const float reach = std::max(0.0f, max_distance + wall.radius);
    for_each_image_near(space, path, wall.line, reach, [&](Vec2 start) {
        max_distance = std::min(max_distance,
                                segment_distance(path.span, start, wall.line.span) - wall.radius);
    });
    return max_distance;
}

float clearance_at(const Space& space, Point at, std::span<const Wall> walls) {
    float least = space.edge_clearance(at);
    for (const Wall& wall : walls) least = std::min(least, distance_to(space, at, wall));
    return least;
}

float clearance_along(const Space& space, Segment path, std::span<const Wall> walls,
                      float max_clearance) {
    if (space.has_edges()) {
        max_clearance = std::min({max_clearance, space.edge_clearance(path.start),
                                  space.edge_clearance(space.moved(path.start, path.span))});
    }
    for (const Wall& wall : walls) max_clearance = distance_to(space, path, wall, max_clearance);
    return max_clearance;
}

std::optional<WallHit> cast_walls(const Space& space, Segment path, float radius,
                                  std::span<const Wall> walls) {
    std::optional<WallHit> first;
    if (space.has_edges()) first = cast_space_edges(space, path, radius);
    const auto consider = [&](std::optional<WallHit> hit) {
        if (hit && hit->fraction <= 1 && (!first || hit->fraction < first->fraction)) first = hit;
    };
    for (const Wall& wall : walls) {
        const float reach = radius + wall.radius;
        const Vec2 span = wall.line.span;
        for_each_image_near(space, path, wall.line, reach, [&](Vec2 start) {
            if (const Vec2 inward = closest_point_on(start, span); length(inward) <= reach) {
                if (dot(path.span, inward) > 0) consider(WallHit{0, -unit(inward)});
                return;
            }
            consider(cast_side(path.span, start, span, reach));
            consider(cast_end_cap(path.span, start, reach));
            consider(cast_end_cap(path.span, start + span, reach));
        });
    }
    return first;
}

}  // namespace toroids::ai
