// Distance queries and swept-circle casts against walls. A wall is a capsule: a thick line with
// round ends. It may cross a seam, or ring the whole world. A query that takes a list of walls
// counts the edges of a bounded space as walls too, and is linear in the list.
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

/// Returns whether there is anything for cast_walls() to hit: a wall, or an edge.
inline bool has_walls(const Space& space, std::span<const Wall> walls) {
    return !walls.empty() || space.has_edges();
}

/// Returns the shortest vector from a point to a segment.
Vec2 offset_to(const Space& space, Point from, Segment line);

/// Returns the signed distance from a point to one capsule's surface. It is negative inside.
float distance_to(const Space& space, Point at, const Wall& wall);

/// Returns the least distance_to() anywhere along `path`, capped at `max_distance`, which must be
/// finite.
float distance_to(const Space& space, Segment path, const Wall& wall, float max_distance);

/// Returns the signed distance from a point to the nearest wall or edge: negative inside a wall or
/// outside the world, and infinite if there are neither.
float clearance_at(const Space& space, Point at, std::span<const Wall> walls);

/// Returns the least clearance anywhere along `path`, capped at `max_clearance`, which must be
/// finite.
float clearance_along(const Space& space, Segment path, std::span<const Wall> walls,
                      float max_clearance);

struct WallHit {
    float fraction = 0;  ///< How far along the path's span the hit is, from 0 to 1.
    Vec2 normal;         ///< The unit normal, pointing out of the wall.
};

/// Returns where a circle swept along `path` first hits a wall or an edge. A circle that starts in
/// contact with one is free to move away from it.
std::optional<WallHit> cast_walls(const Space& space, Segment path, float radius,
                                  std::span<const Wall> walls);

}  // namespace toroids::ai
