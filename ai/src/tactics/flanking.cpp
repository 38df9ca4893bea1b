#include "toroids/ai/tactics/flanking.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <optional>

#include "toroids/ai/space/walls.hpp"

namespace toroids::ai {
namespace {

bool has_long_way(const Space& space, Vec2 axis) {
    return !space.has_edges() || (space.x().wraps() && axis.y == 0) ||
           (space.y().wraps() && axis.x == 0);
}

Vec2 long_way_round(const Space& space, Point from, Point target, Vec2 offset, Vec2 axis) {
    if (space.has_edges()) offset = space.room_around(target).clamped(offset);
    const float ring = std::abs(dot(space.size(), axis));
    const auto round_the_ring = [&](Vec2 from_target) {
        const float along_axis = dot(from_target, axis);
        return along_axis < 0 ? along_axis + ring : along_axis;
    };
    const Vec2 side = right_of(axis);
    const Vec2 shortest = space.displacement(from, space.moved(target, offset));
    return axis * (round_the_ring(offset) - round_the_ring(space.displacement(target, from))) +
           side * dot(shortest, side);
}

// The circle that a flanker follows round its target. Vectors are from the target.
struct FlankingCircle {
    const Space& space;
    Point target;
    float radius;
    Angle place;  // The bearing of the place from the target.

    // Returns the signed turn about the target from `at` to the place: the shorter one, unless it
    // passes between the target and an edge where the other has more room.
    Angle turn_from(Vec2 at) const {
        const Angle shorter = turn_between(angle_of(at), place);
        const Angle longer = shorter + (shorter < Angle{} ? full_turn : -full_turn);
        return room_along(at, longer) > room_along(at, shorter) ? longer : shorter;
    }

    // Returns the narrowest gap between the target and an edge that a turn from `at` goes through.
    // A gap of half the circle's radius is as good as any.
    float room_along(Vec2 at, Angle turn) const {
        const Box room = space.room_around(target);
        const std::array gaps{room.high.x, room.high.y, -room.low.x, -room.low.y};
        const Angle middle = angle_of(at) + turn / 2;
        float least = radius / 2;
        for (std::size_t i = 0; i < gaps.size(); ++i) {
            const Angle towards_edge = half_turn * (static_cast<float>(i) / 2);
            // Both ways end at the place, so an edge that is straight behind it favours neither.
            if (abs(turn_between(middle, towards_edge)) < abs(turn) / 2 &&
                abs(turn_between(place, towards_edge)) > degrees(5))
                least = std::min(least, gaps.at(i));
        }
        return least;
    }

    // Returns the next corner of the path: one radius on from where a line from `at` touches the
    // circle. Returns nothing if the way straight to the place keeps near the circle or outside it.
    std::optional<Vec2> corner_after(Vec2 at) const {
        const Angle to_tangent{length(at) > radius ? portable::acos(radius / length(at)) : 0};
        const Angle step = to_tangent + half_turn / 4;
        if (radius == 0 || abs(turn_between(angle_of(at), place)) <= step) return std::nullopt;
        const Vec2 corner = direction(angle_of(at) + (turn_from(at) < Angle{} ? -step : step)) *
                            (radius * std::numbers::sqrt2_v<float>);
        // A corner near an edge moves in towards the target, so it is still as far round.
        constexpr float share_of_gap = 0.75f;
        const auto edge = cast_walls(space, {target, corner / share_of_gap}, 0, {});
        return edge ? corner * edge->fraction : corner;
    }
};

}  // namespace

Vec2 flanking_axis(const Space& space, Point target, Point from) {
    const Vec2 towards = space.displacement(target, from);
    if (space.wrap() == Wrap::None) return unit(towards, {1, 0});
    const bool along_x =
        space.x().wraps() && (!space.y().wraps() || space.size().x >= space.size().y);
    const Vec2 axis = along_x ? Vec2{1, 0} : Vec2{0, 1};
    return dot(towards, axis) < 0 ? -axis : axis;
}

float FlankingPath::length() const {
    float total = 0;
    for (const Segment& leg : legs) total += ai::length(leg.span);
    return total;
}

FlankingPath flanking_path(const Space& space, Point from, Point target, Vec2 offset, Vec2 axis) {
    FlankingPath path;
    if (has_long_way(space, axis)) {
        path.legs.push_back({from, long_way_round(space, from, target, offset, axis)});
        return path;
    }
    const Vec2 end = space.room_around(target).clamped(offset);
    const FlankingCircle circle{space, target, length(offset), angle_of(unit(end, offset))};
    Vec2 at = space.displacement(target, from);
    while (true) {
        const bool is_last = path.legs.size() + 1 == decltype(path.legs)::capacity();
        const auto corner = is_last ? std::nullopt : circle.corner_after(at);
        const Vec2 span = corner.value_or(end) - at;
        path.legs.push_back({from, span});
        if (!corner) return path;
        from = space.moved(from, span);
        at = *corner;
    }
}

Vec2 way_without_passing(const Space& space, Point from, Point target, Vec2 offset, Vec2 axis) {
    return has_long_way(space, axis)
               ? long_way_round(space, from, target, offset, axis)
               : flanking_path(space, from, target, offset, axis).legs[0].span;
}

}  // namespace toroids::ai
