// Flanking on a torus: attacking a target from behind by going the other way round the world.
//
// Think of the arena's longer side as a ring with the target on it. Everything else on the ring is
// both in front of the target and behind it. A flanker flies away along the ring, and arrives from
// the other side without ever having passed the target.
#pragma once

#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

/// A unit vector along the arena's longer side, pointing from `target` towards `from`.
Vec2 ring_axis(const Space& space, Point target, Point from);

/// The displacement from `from` to the point at `offset` from the target, without passing the
/// target along `axis`. It may be nearly an arena long.
Vec2 way_without_passing(const Space& space, Point from, Point target, Vec2 offset, Vec2 axis);

/// The distance that both groups of a pincer should keep from the target, so that they close in
/// together. Given their current distances, it is `lead` less than the greater, clamped between
/// `min_distance` and `max_distance`.
constexpr float pincer_distance(float one, float other, float lead, float min_distance,
                                float max_distance) {
    return std::clamp(std::max(one, other) - lead, min_distance, max_distance);
}

}  // namespace toroids::ai
