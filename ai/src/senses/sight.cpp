#include "toroids/ai/senses/sight.hpp"

#include <array>
#include <string_view>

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

// The range of a sight, cut down to the longest line of sight that is followed.
float sight_reach(const Space& space, const Sight& sight) {
    constexpr float max_laps = 4;
    return std::min(sight.range, max_laps * std::max(space.size().x, space.size().y));
}

SightResult best_line_of_sight(const Space& space, Point eye, Angle facing, const Sight& sight,
                               Point target, const Occluders& cover) {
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
    space.for_each_image(nearest, Box::around({}, {}, sight_reach(space, sight)), [&](Vec2 image) {
        if (image == nearest) return;
        const Visibility visibility = visibility_of(image);
        const bool nearer = length_squared(image) < length_squared(best.offset);
        if (visibility > best.visibility || (visibility == best.visibility && nearer)) {
            best = {visibility, image};
        }
    });
    return best;
}

// How far along a line of sight, from 0 to 1, the fog becomes too deep to see through.
float fog_limit(const Space& space, Segment line, const Occluders& cover) {
    constexpr int bisections = 12;
    float clear = 0;
    float fogged = 1;
    for (int i = 0; i < bisections; ++i) {
        const float middle = (clear + fogged) / 2;
        const float depth = fog_depth_along(space, {line.start, line.span * middle}, cover.clouds);
        (depth > cover.fog_depth ? fogged : clear) = middle;
    }
    return fogged;
}

// How far along a line of sight, from 0 to 1, the thing that hides the target is.
float visible_fraction(const Space& space, Segment line, Visibility visibility,
                       const Occluders& cover) {
    if (visibility == Visibility::Walled)
        return cast_walls(space, line, 0, cover.walls).value_or(WallHit{}).fraction;
    if (visibility == Visibility::Fogged) return fog_limit(space, line, cover);
    return cast_ray(space, line, cover.solids).value_or(RayHit{}).fraction;
}

void draw_line_of_sight(const Space& space, Segment line, Visibility visibility,
                        const Occluders& cover, DebugSink debug) {
    constexpr auto names =
        std::to_array<std::string_view>({"out of range", "outside the cone", "behind a wall",
                                         "in fog", "behind an obstacle", "seen"});
    constexpr float cross_radius = 6;
    const std::string_view name = names.at(static_cast<std::size_t>(visibility));
    const Point target = space.moved(line.start, line.span);
    if (visibility == Visibility::Seen) {
        debug.line(Layer::Senses, Tone::Strong, line.start, line.span);
        debug.label(Layer::Senses, Tone::Strong, target, 0, name);
    } else if (visibility <= Visibility::OutsideCone) {
        debug.dashes(Layer::Senses, Tone::Faint, line.start, line.span);
        debug.label(Layer::Senses, Tone::Faint, target, 0, name);
    } else {
        const Vec2 clear = line.span * visible_fraction(space, line, visibility, cover);
        const Point end = space.moved(line.start, clear);
        debug.line(Layer::Senses, Tone::Normal, line.start, clear);
        debug.cross(Layer::Senses, Tone::Alarm, end, cross_radius);
        debug.dashes(Layer::Senses, Tone::Faint, end, line.span - clear);
        debug.label(Layer::Senses, Tone::Alarm, end, cross_radius, name);
    }
}

}  // namespace

SightResult look(const Space& space, Point eye, Angle facing, const Sight& sight, Point target,
                 const Occluders& cover, DebugSink debug) {
    const SightResult result = best_line_of_sight(space, eye, facing, sight, target, cover);
    if (debug.wants(Layer::Senses)) {
        debug.cone(Layer::Senses, Tone::Faint, eye, direction(facing) * sight_reach(space, sight),
                   sight.half_angle);
        if (sight.all_round > 0) debug.circle(Layer::Senses, Tone::Faint, eye, sight.all_round);
        draw_line_of_sight(space, {eye, result.offset}, result.visibility, cover, debug);
    }
    return result;
}

}  // namespace toroids::ai
