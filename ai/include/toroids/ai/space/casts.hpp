// What does a straight line run into? A line may cross the seam, and may be longer than the arena.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "toroids/ai/space/torus.hpp"

namespace toroids::ai {

/// Two points would not say which way round the torus a segment goes; a start and a span do.
struct Segment {
    Point start;
    Vec2 span;
};

/// Calls `visit(Vec2)` with the way from the path's start to the line's, for each image of the line
/// that could be within `margin` of the path.
template <class Visit>
void for_each_image_near(const Torus& torus, Segment path, Segment line, float margin,
                         Visit visit) {
    const Box path_box = Box::around({}, path.span, margin);
    const Box line_box = Box::around({}, line.span, 0);
    torus.for_each_image(torus.displacement(path.start, line.start),
                         {path_box.low - line_box.high, path_box.high - line_box.low}, visit);
}

struct RayHit {
    std::size_t index = 0;  ///< into the obstacles
    float fraction = 0;     ///< of the ray's span
};

/// The first of `obstacles`, taken as standing still, that the ray touches. A ray that starts
/// inside one hits it at once. Linear in the obstacles.
std::optional<RayHit> cast_ray(const Torus& torus, Segment ray, std::span<const Mover> obstacles);

/// How far along `path`, from 0 to 1, it first crosses `line`. Parallel segments do not cross.
std::optional<float> cast_segment(const Torus& torus, Segment path, Segment line);

/// The same for the edges of the arena that has a corner at `corner`: for what does not wrap.
std::optional<float> cast_edges(const Torus& torus, Segment path, Point corner);

}  // namespace toroids::ai
