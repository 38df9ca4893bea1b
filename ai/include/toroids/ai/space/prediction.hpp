// Motion prediction for objects at constant velocity: closest point of approach, time of impact,
// and intercept (leading a target). Times are in seconds, and horizons must be finite.
//
// Where the world wraps, the answer often involves an image that is not the nearest one now: a rock
// that has just flown past comes round again, and a fleeing ship is sooner hit from in front. So
// each query searches every image within reach of its horizon, and its cost is proportional to the
// number of arenas that this reach covers.
//
// A bounded axis has one image. Its edges do not stop the objects, any more than walls do, so a
// predicted meeting may lie outside the world.
#pragma once

#include <optional>

#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

struct Approach {
    float seconds = 0;
    Vec2 offset;  ///< From the first mover's centre to the second's, at that time.
};

/// Returns the time, within `horizon`, at which the centres are closest, and their offset then.
Approach closest_approach(const Space& space, const Mover& a, const Mover& b, float horizon);

/// Returns the length of closest_approach()'s offset. It has an inline fast path for when no other
/// image is in reach.
inline float closest_distance(const Space& space, const Mover& a, const Mover& b, float horizon) {
    const Vec2 offset = space.displacement(a.at, b.at);
    const Vec2 velocity = b.velocity - a.velocity;
    const float speed_squared = length_squared(velocity);
    const float side = space.shortest_period();
    if (8 * length_squared(offset) + 2 * speed_squared * horizon * horizon >= side * side)
        return length(closest_approach(space, a, b, horizon).offset);
    const float unclamped = -dot(offset, velocity) / std::max(speed_squared, 1e-30f);
    const float from_now = unclamped > 0 ? unclamped : 0;
    const float squared =
        length_squared(offset + velocity * (from_now < horizon ? from_now : horizon));
    return std::sqrt(squared < length_squared(offset) ? squared : length_squared(offset));
}

/// A broad-phase test: returns false only if the circles cannot touch within `horizon`. It takes a
/// few comparisons, so call it first in a loop over many objects of which few matter.
inline bool may_touch(const Space& space, const Mover& a, const Mover& b, float horizon) {
    const Vec2 offset = space.displacement(a.at, b.at);
    const Vec2 closing = (a.velocity - b.velocity) * horizon;
    const float reach = a.radius + b.radius + 1;
    const Vec2 sweep{std::abs(closing.x) + reach, std::abs(closing.y) + reach};
    if (2 * sweep.x > space.period().x || 2 * sweep.y > space.period().y) return true;
    // To touch, `b` must be near both the line of the relative path and that path's midpoint.
    const Vec2 from_middle = offset - closing / 2;
    const float span = length(closing);
    return std::max(std::abs(cross(closing, from_middle)) - reach * span,
                    length(from_middle) - (span / 2 + reach)) <= 0;
}

/// Returns when, within `horizon`, the circles first touch. The time is 0 if they overlap now.
std::optional<Approach> first_contact(const Space& space, const Mover& a, const Mover& b,
                                      float horizon);

/// Returns the earliest time, within `horizon`, at which a projectile leaving `from` at `speed` can
/// meet the target's centre. The offset leads from `from` to the intercept point: aim along it.
std::optional<Approach> intercept(const Space& space, Point from, float speed, const Mover& target,
                                  float horizon);

}  // namespace toroids::ai
