// Ray casts and segment intersection. A segment may cross a seam, and may be longer than the
// arena. Only cast_edges() here, and cast_walls() in walls.hpp, stop at an edge.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

/// A line segment. It is stored as a start and a span, because two end points would not say which
/// way round a wrapping world it goes.
struct Segment {
    Point start;
    Vec2 span;
};

/// For each image of `line` that could be within `margin` of `path`, calls `visit(Vec2)` with the
/// displacement from the path's start to that image's start.
template <class Visit>
void for_each_image_near(const Space& space, Segment path, Segment line, float margin,
                         Visit visit) {
    const Box path_box = Box::around({}, path.span, margin);
    const Box line_box = Box::around({}, line.span, 0);
    space.for_each_image(space.displacement(path.start, line.start),
                         {path_box.low - line_box.high, path_box.high - line_box.low}, visit);
}

struct RayHit {
    std::size_t index = 0;  ///< The index of the obstacle that was hit.
    float fraction = 0;     ///< How far along the ray's span the hit is, from 0 to 1.
};

/// Returns the first of `obstacles` that the ray touches, ignoring their velocities. A ray that
/// starts inside an obstacle hits it at fraction 0. The cost is linear in the obstacles.
std::optional<RayHit> cast_ray(const Space& space, Segment ray, std::span<const Mover> obstacles);

/// Returns how far along `path`, from 0 to 1, it first crosses `line`. Parallel segments do not
/// cross.
std::optional<float> cast_segment(const Space& space, Segment path, Segment line);

/// Returns how far along `path`, from 0 to 1, it first crosses a side of the arena, for objects
/// that do not wrap even where the world does. On an axis that wraps the sides pass through
/// `corner`, and on a bounded axis they are its edges. A path that starts beyond an edge and leads
/// farther out crosses at 0.
std::optional<float> cast_edges(const Space& space, Segment path, Point corner);

}  // namespace toroids::ai
