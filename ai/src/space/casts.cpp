#include "toroids/ai/space/casts.hpp"

#include "toroids/ai/space/prediction.hpp"

namespace toroids::ai {

std::optional<RayHit> cast_ray(const Space& space, Segment ray, std::span<const Mover> obstacles) {
    // Treat the ray as a point that travels its span in one second.
    const Mover tip{ray.start, ray.span, 0};
    std::optional<RayHit> first;
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        const auto contact =
            first_contact(space, tip, {obstacles[i].at, {}, obstacles[i].radius}, 1);
        if (contact && (!first || contact->seconds < first->fraction))
            first = {i, contact->seconds};
    }
    return first;
}

std::optional<float> cast_segment(const Space& space, Segment path, Segment line) {
    const float area = cross(path.span, line.span);
    if (area == 0) return std::nullopt;
    std::optional<float> first;
    for_each_image_near(space, path, line, 1, [&](Vec2 start) {
        const float on_path = cross(start, line.span) / area;
        const float on_line = cross(start, path.span) / area;
        if (on_path >= 0 && on_path <= first.value_or(1) && on_line >= 0 && on_line <= 1) {
            first = on_path;
        }
    });
    return first;
}

std::optional<float> cast_edges(const Space& space, Segment path, Point corner) {
    const Vec2 from = space.coordinates(
        path.start, {space.x().wraps() ? corner.x : 0, space.y().wraps() ? corner.y : 0});
    const auto on_axis = [](float start, float span, float side) {
        return span == 0 ? 1 : ((span > 0 ? side : 0) - start) / span;
    };
    const float first = std::min(on_axis(from.x, path.span.x, space.size().x),
                                 on_axis(from.y, path.span.y, space.size().y));
    return first < 1 ? std::optional(std::max(first, 0.0f)) : std::nullopt;
}

}  // namespace toroids::ai
