// Walls: thick lines with round ends. One may cross the seam, or ring the whole torus.
// Each query is linear in the walls.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "toroids/ai/space/casts.hpp"

namespace toroids::ai {

struct Wall {
    Segment line;
    float radius = 0;  ///< half its thickness
};

/// The shortest way from a point to a segment.
Vec2 offset_to(const Torus& torus, Point from, Segment line);

/// From a point to the nearest wall's surface: negative inside one, and infinite with no walls.
float gap_at(const Torus& torus, Point at, std::span<const Wall> walls);

/// The least gap anywhere along `path`, or `enough`, which is finite, if none is smaller.
float gap_along(const Torus& torus, Segment path, std::span<const Wall> walls, float enough);

struct WallHit {
    float fraction = 0;  ///< of the path's span
    Vec2 normal;         ///< out of the wall, of length one
};

/// Where a circle flown along `path` first meets a wall. One that starts against a wall is free to
/// leave it.
std::optional<WallHit> cast_walls(const Torus& torus, Segment path, float radius,
                                  std::span<const Wall> walls);

}  // namespace toroids::ai
