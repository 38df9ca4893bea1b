// Coming at somebody from behind, by going the other way round the world.
//
// Think of the arena's longer side as a ring with the target on it. Everything else on the ring is
// both in front of the target and behind it. A flanker flies away along the ring, and arrives from
// the other side without ever having passed the target.
#pragma once

#include "toroids/ai/space/torus.hpp"

namespace toroids::ai {

/// Of length one, along the arena's longer side, and pointing from `target` towards `from`.
Vec2 ring_axis(const Torus& torus, Point target, Point from);

/// The way from `from` to the place `offset` from the target, without passing the target along
/// `axis`. It may be nearly an arena long.
Vec2 way_without_passing(const Torus& torus, Point from, Point target, Vec2 offset, Vec2 axis);

/// How far from the target both jaws of a pincer should be, so that they close together: a `lead`
/// ahead of the one that has farther to come, and between `least` and `most`.
constexpr float jaw_distance(float one, float other, float lead, float least, float most) {
    return std::clamp(std::max(one, other) - lead, least, most);
}

}  // namespace toroids::ai
