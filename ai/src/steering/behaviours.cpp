#include "toroids/ai/steering/behaviours.hpp"

#include "toroids/ai/space/prediction.hpp"
#include "toroids/ai/space/walls.hpp"
#include "toroids/ai/steering/blending.hpp"
#include "toroids/ai/steering/containment.hpp"

namespace toroids::ai {

Vec2 seek(const Space& space, const Mover& self, Point target, const Limits& limits) {
    return match_velocity(self, unit(space.displacement(self.at, target)) * limits.speed, limits);
}

Vec2 flee(const Space& space, const Mover& self, Point threat, const Limits& limits) {
    // Head straight away from the threat, but slow down on each axis that wraps as the antipode
    // gets near.
    const Vec2 away = space.displacement(threat, self.at);
    const Vec2 wanted = slide_along_edges(space, self, unit(away, {1, 0}) * limits.speed, limits);
    const auto eased = [&](float speed, float gap, float period) {
        const float max_speed = (period / 2 - std::abs(gap)) / (4 * limits.response);
        return std::copysign(std::min(std::abs(speed), max_speed), speed);
    };
    return match_velocity(
        self,
        {eased(wanted.x, away.x, space.period().x), eased(wanted.y, away.y, space.period().y)},
        limits);
}

Vec2 arrive(const Space& space, const Mover& self, const Mover& target, const Limits& limits) {
    const Vec2 offset = space.displacement(self.at, target.at);
    return match_velocity(
        self, target.velocity + unit(offset) * limits.arrival_speed(length(offset)), limits);
}

Vec2 pursue(const Space& space, const Mover& self, const Mover& target, const Limits& limits,
            float horizon) {
    const auto meeting = intercept(space, self.at, limits.speed, target, horizon);
    Vec2 aim = meeting ? meeting->offset
                       : space.displacement(self.at, target.at) + target.velocity * horizon;
    if (space.has_edges()) aim = space.room_around(self.at).clamped(aim);
    return match_velocity(self, unit(aim) * limits.speed, limits);
}

Vec2 evade(const Space& space, const Mover& self, const Mover& threat, const Limits& limits,
           float horizon) {
    // Never predict so far ahead that the threat has passed, or the agent would flee towards it.
    const float soonest =
        space.distance(self.at, threat.at) / (limits.speed + length(threat.velocity));
    return flee(space, self, space.clamped(advanced(space, threat, std::min(soonest, horizon)).at),
                limits);
}

Vec2 orbit(const Space& space, const Mover& self, const Mover& centre, float radius, bool clockwise,
           const Limits& limits) {
    const Vec2 offset = space.displacement(centre.at, self.at);
    const Vec2 outward = unit(offset, {1, 0});
    const auto edge = space.has_edges()
                          ? cast_walls(space, {centre.at, outward * radius}, self.radius, {})
                          : std::nullopt;
    const float distance = edge ? radius * edge->fraction : radius;
    const Vec2 radial =
        limited(outward * ((distance - length(offset)) / (2 * limits.response)), limits.speed);
    // The remaining speed is tangential, up to what the engines can hold in a circle of this
    // radius.
    const float spare =
        std::sqrt(std::max(0.0f, limits.speed * limits.speed - length_squared(radial)));
    const float sideways = std::min(spare, std::sqrt(limits.acceleration * radius / 2));
    const Vec2 onward = right_of(outward);
    const Vec2 wanted = centre.velocity + radial + onward * (clockwise ? sideways : -sideways);
    return match_velocity(self, slide_along_edges(space, self, wanted, limits), limits);
}

Vec2 wander(const Space& space, const Mover& self, Wander& state, Angle max_turn_rate,
            float seconds, Random& random, const Limits& limits) {
    const Angle nudge = max_turn_rate * random.normal(std::sqrt(seconds));
    state.turn_rate = std::clamp(state.turn_rate + nudge, -abs(max_turn_rate), abs(max_turn_rate));
    state.course = wrapped(state.course + state.turn_rate * seconds);
    Vec2 course = direction(state.course);
    const Vec2 inward = stay_inside(space, self, limits);
    if (inward == Vec2{}) return match_velocity(self, course * limits.speed, limits);

    if (course.x * inward.x < 0 || course.y * inward.y < 0) {
        if (course.x * inward.x < 0) course.x = -course.x;
        if (course.y * inward.y < 0) course.y = -course.y;
        state = {angle_of(course), -state.turn_rate};
    }
    return blend_by_priority({inward, match_velocity(self, course * limits.speed, limits)},
                             limits.acceleration);
}

}  // namespace toroids::ai
