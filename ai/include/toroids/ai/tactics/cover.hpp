// Cover points: the geometry of hiding behind a round obstacle, and of shooting past it.
#pragma once

#include <optional>
#include <span>

#include "toroids/ai/space/casts.hpp"
#include "toroids/ai/space/walls.hpp"

namespace toroids::ai {

/// The hiding spot on the far side of `cover` from the threat, with its centre `gap` from the
/// surface. The spot moves with the cover.
Mover hiding_place(const Space& space, const Mover& cover, Point threat, float gap);

/// A firing position beside `cover` and `gap` from it, on the side nearer to `from`. The position
/// is farther forward if the threat is so close that it could not otherwise be seen.
Mover peeking_place(const Space& space, const Mover& cover, Point threat, float gap, Point from);

/// A detour waypoint between `from` and `to` that passes `obstacle` with `gap` to spare, or `to`
/// itself if the obstacle is not in the way.
Point way_round(const Space& space, Point from, Point to, const Mover& obstacle, float gap);

/// The shortest line from `from` to any image of `target`, within `range`, that nothing blocks.
std::optional<Vec2> line_of_fire(const Space& space, Point from, Point target, float range,
                                 std::span<const Mover> solids, std::span<const Wall> walls);

}  // namespace toroids::ai
