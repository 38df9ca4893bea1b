#include "toroids/ai/senses/sight.hpp"

namespace toroids::ai {
namespace {

// How much of a line of sight lies in cloud. Where two clouds overlap, it counts twice.
float fog_depth_along(const Space& space, Segment line, std::span<const Cloud> clouds) {
    const Vec2 course = unit(line.span);
    const float end = length(line.span);
    float depth = 0;
    for (const Cloud& cloud : clouds) {
        for_each_image_near(space, line, {cloud.centre}, cloud.radius, [&](Vec2 centre) {
            const float miss = cross(course, centre);
            const float half = std::sqrt(std::max(0.0f, cloud.radius * cloud.radius - miss * miss));
            const float middle = dot(course, centre);
            depth += std::clamp(middle + half, 0.0f, end) - std::clamp(middle - half, 0.0f, end);
        });
    }
    return depth;
}

}  // namespace

SightResult look(const Space& space, Point eye, Angle facing, const Sight& sight, Point target,
                 const Occluders& cover) {
    const auto visibility_of = [&](Vec2 image) {
        const float distance = length(image);
        if (distance > sight.range) return Visibility::OutOfRange;
        if (distance > sight.all_round && !within_angle(image, facing, sight.half_angle)) {
            return Visibility::OutsideCone;
        }
        const Segment line{eye, image};
        if (cast_walls(space, line, 0, cover.walls)) return Visibility::Walled;
        if (fog_depth_along(space, line, cover.clouds) > cover.fog_depth) return Visibility::Fogged;
        return cast_ray(space, line, cover.solids) ? Visibility::Blocked : Visibility::Seen;
    };

    const Vec2 nearest = space.displacement(eye, target);
    SightResult best{visibility_of(nearest), nearest};
    if (best.visibility == Visibility::Seen || best.visibility == Visibility::OutOfRange)
        return best;
    space.for_each_image(nearest, Box::around({}, {}, sight.range), [&](Vec2 image) {
        if (image == nearest) return;
        const Visibility visibility = visibility_of(image);
        const bool nearer = length_squared(image) < length_squared(best.offset);
        if (visibility > best.visibility || (visibility == best.visibility && nearer)) {
            best = {visibility, image};
        }
    });
    return best;
}

}  // namespace toroids::ai
