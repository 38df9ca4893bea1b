#include "toroids/ai/steering/behaviours.hpp"

#include "toroids/ai/space/prediction.hpp"

namespace toroids::ai {

Vec2 match_velocity(const Mover& self, Vec2 wanted, const Limits& limits) {
    return limited((limited(wanted, limits.speed) - self.velocity) / limits.response,
                   limits.acceleration);
}

Vec2 seek(const Space& space, const Mover& self, Point target, const Limits& limits) {
    return match_velocity(self, unit(space.displacement(self.at, target)) * limits.speed, limits);
}

Vec2 flee(const Space& space, const Mover& self, Point threat, const Limits& limits) {
    // Head straight away from the threat, but slow down on each axis as the antipode gets near.
    const Vec2 away = space.displacement(threat, self.at);
    const Vec2 wanted = unit(away, {1, 0}) * limits.speed;
    const auto eased = [&](float speed, float gap, float side) {
        const float max_speed = (side / 2 - std::abs(gap)) / (4 * limits.response);
        return std::copysign(std::min(std::abs(speed), max_speed), speed);
    };
    return match_velocity(
        self, {eased(wanted.x, away.x, space.size().x), eased(wanted.y, away.y, space.size().y)},
        limits);
}

Vec2 arrive(const Space& space, const Mover& self, const Mover& target, const Limits& limits) {
    const Vec2 offset = space.displacement(self.at, target.at);
    const float distance = length(offset);
    // Far from the target, go as fast as the brakes allow. Close to it, the approach is critically
    // damped, and leaves time to turn round.
    const float speed =
        std::min(std::sqrt(2 * limits.planned_braking() * distance),
                 distance / std::max(4 * limits.response, 1.5f * limits.turn_to_brake));
    return match_velocity(self, target.velocity + unit(offset) * speed, limits);
}

Vec2 pursue(const Space& space, const Mover& self, const Mover& target, const Limits& limits,
            float horizon) {
    if (const auto meeting = intercept(space, self.at, limits.speed, target, horizon)) {
        return match_velocity(self, unit(meeting->offset) * limits.speed, limits);
    }
    const Vec2 ahead = space.displacement(self.at, target.at) + target.velocity * horizon;
    return match_velocity(self, unit(ahead) * limits.speed, limits);
}

Vec2 evade(const Space& space, const Mover& self, const Mover& threat, const Limits& limits,
           float horizon) {
    // Never predict so far ahead that the threat has passed, or the agent would flee towards it.
    const float soonest =
        space.distance(self.at, threat.at) / (limits.speed + length(threat.velocity));
    return flee(space, self, advanced(space, threat, std::min(soonest, horizon)).at, limits);
}

Vec2 orbit(const Space& space, const Mover& self, const Mover& centre, float radius, bool clockwise,
           const Limits& limits) {
    const Vec2 offset = space.displacement(centre.at, self.at);
    const Vec2 outward = unit(offset, {1, 0});
    const Vec2 radial =
        limited(outward * ((radius - length(offset)) / (2 * limits.response)), limits.speed);
    // The remaining speed is tangential, up to what the engines can hold in a circle of this
    // radius.
    const float spare =
        std::sqrt(std::max(0.0f, limits.speed * limits.speed - length_squared(radial)));
    const float sideways = std::min(spare, std::sqrt(limits.acceleration * radius / 2));
    return match_velocity(
        self, centre.velocity + radial + right_of(outward) * (clockwise ? sideways : -sideways),
        limits);
}

Vec2 wander(const Mover& self, Wander& state, Angle max_turn_rate, float seconds, Random& random,
            const Limits& limits) {
    const Angle nudge = max_turn_rate * random.normal(std::sqrt(seconds));
    state.turn_rate = std::clamp(state.turn_rate + nudge, -max_turn_rate, max_turn_rate);
    state.course = wrapped(state.course + state.turn_rate * seconds);
    return match_velocity(self, direction(state.course) * limits.speed, limits);
}

}  // namespace toroids::ai
