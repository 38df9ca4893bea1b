// Distance queries and swept-circle casts against walls. A wall is a capsule: a thick line with
// round ends. It may cross the seam, or ring the whole torus. Each query is linear in the walls.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "toroids/ai/space/casts.hpp"

namespace toroids::ai {

struct Wall {
    Segment line;
    float radius = 0;  ///< Half the wall's thickness.
};

/// Returns the shortest vector from a point to a segment.
Vec2 offset_to(const Torus& torus, Point from, Segment line);

/// Returns the signed distance from a point to the nearest wall's surface: negative inside a wall,
/// and infinite if there are no walls.
float clearance_at(const Torus& torus, Point at, std::span<const Wall> walls);

/// Returns the least clearance anywhere along `path`, capped at `max_clearance`, which must be
/// finite.
float clearance_along(const Torus& torus, Segment path, std::span<const Wall> walls,
                      float max_clearance);

struct WallHit {
    float fraction = 0;  ///< How far along the path's span the hit is, from 0 to 1.
    Vec2 normal;         ///< The unit normal, pointing out of the wall.
};

/// Returns where a circle swept along `path` first hits a wall. A circle that starts in contact
/// with a wall is free to move away from it.
std::optional<WallHit> cast_walls(const Torus& torus, Segment path, float radius,
                                  std::span<const Wall> walls);

}  // namespace toroids::ai
