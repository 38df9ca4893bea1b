// Flanking: getting behind a target without passing through its fire.
//
// Where the world wraps, think of that axis as a ring with the target on it. Everything else on the
// ring is both in front of the target and behind it. A flanker flies away along the ring, and
// arrives from the other side without ever having passed the target.
//
// A flat world has no long way round. There a flanker circles the target, at the distance of the
// place that it is making for. It takes the shorter side, unless an edge leaves no room there.
#pragma once

#include <algorithm>

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/space/casts.hpp"

namespace toroids::ai {

/// The unit vector that leads from `target` to its front, which is the side that `from` is on. It
/// lies along the longest axis that wraps. In a flat world it points straight at `from`.
Vec2 flanking_axis(const Space& space, Point target, Point from);

/// A flanker's way to its place. The long way round is one leg, which may be nearly an arena long.
struct FlankingPath {
    BoundedVector<Segment, 9> legs;  ///< There is at least one.

    /// The total length of the legs.
    float length() const;
};

/// The way from `from` to the point at `offset` from the target, or the nearest point in the world
/// to that. `axis` is from flanking_axis(); keep the same one for a whole manoeuvre. It ignores
/// walls: test each leg if there are any.
FlankingPath flanking_path(const Space& space, Point from, Point target, Vec2 offset, Vec2 axis);

/// The first leg of flanking_path(). Steer along it, and ask again as the flanker or target moves.
Vec2 way_without_passing(const Space& space, Point from, Point target, Vec2 offset, Vec2 axis);

/// The distance that both groups of a pincer should keep from the target, so that they close in
/// together. Given their current distances, it is `lead` less than the greater, clamped between
/// `min_distance` and `max_distance`.
constexpr float pincer_distance(float one, float other, float lead, float min_distance,
                                float max_distance) {
    return std::min(std::max(std::max(one, other) - lead, min_distance), max_distance);
}

}  // namespace toroids::ai
