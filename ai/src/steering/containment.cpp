#include "toroids/ai/steering/containment.hpp"

namespace toroids::ai {
namespace {

// Returns the velocities from which an agent can still stop within `room`. Where it has overshot,
// they all lead back.
Box velocities_within(Box room, const Limits& limits) {
    const auto towards = [&](float offset) {
        return std::isinf(offset) ? offset
                                  : std::copysign(limits.arrival_speed(std::abs(offset)), offset);
    };
    return {{towards(room.low.x), towards(room.low.y)},
            {towards(room.high.x), towards(room.high.y)}};
}

}  // namespace

Vec2 stay_inside(const Space& space, const Mover& self, const Limits& limits) {
    if (!space.has_edges()) return {};
    // The margin is the distance flown in the response time. It absorbs other behaviours' pushes.
    const Box room = space.room_around(self.at, self.radius + limits.speed * limits.response);
    const Vec2 allowed = velocities_within(room, limits).clamped(self.velocity);
    return limited((allowed - self.velocity) / limits.response, limits.acceleration);
}

Vec2 slide_along_edges(const Space& space, const Mover& self, Vec2 wanted, const Limits& limits) {
    if (!space.has_edges()) return wanted;
    // An agent that is turning has less thrust to brake with, so it needs a small margin.
    const Box room = space.room_around(self.at, self.radius + limits.speed * limits.response / 4);
    const Box allowed = velocities_within(room, limits);
    const Vec2 slowed = allowed.clamped(wanted);
    // The speed that one axis loses goes to the other. An agent that heads straight at an edge
    // turns to the side with more room.
    const auto sped_up = [&](float own, float other, bool has_more_room_below) {
        const float speed = std::sqrt(std::max(0.0f, length_squared(wanted) - other * other));
        return own < 0 || (own == 0 && has_more_room_below) ? -speed : speed;
    };
    return allowed.clamped(
        {slowed.y == wanted.y ? wanted.x : sped_up(wanted.x, slowed.y, -room.low.x > room.high.x),
         slowed.x == wanted.x ? wanted.y : sped_up(wanted.y, slowed.x, -room.low.y > room.high.y)});
}

}  // namespace toroids::ai
