// Maps world positions to the screen for one drawn frame, interpolating between ticks.
#pragma once

#include "view/frame.hpp"

namespace toroids {

struct Camera {
    Space space;
    Vec2 pan;        ///< includes the shake
    float lag = 0;   ///< seconds by which the picture trails the frame: less than a tick
    float time = 0;  ///< the game's clock in seconds, for animation

    /// Calls `draw(Vec2)` for each screen position at which an object is visible. An object on the
    /// seam has more than one.
    template <class Draw>
    void for_each_image(Point at, ai::Box extent, Draw draw) const {
        // Clamp the extent: however large an object is, a few wraps round the arena show enough.
        const Vec2 max_reach = space.size() * 2;
        extent = {{std::max(extent.low.x, -max_reach.x), std::max(extent.low.y, -max_reach.y)},
                  {std::min(extent.high.x, max_reach.x), std::min(extent.high.y, max_reach.y)}};
        space.for_each_visible_image(space.moved(at, pan), extent, draw);
    }

    template <class Draw>
    void for_each_image(Point at, float radius, Draw draw) const {
        for_each_image(at, ai::Box::around({}, {}, radius), draw);
    }

    /// Returns the one wrapped image of `at` that lies inside the screen.
    Vec2 to_screen(Point at) const { return space.coordinates(space.moved(at, pan)); }

    Point interpolated_position(Point at, Vec2 velocity) const {
        return space.moved(at, velocity * -lag);
    }
    Point interpolated_position(const MotionView& motion) const {
        return interpolated_position(motion.at, motion.velocity);
    }
    Vec2 interpolated_facing(const MotionView& motion) const {
        return direction(motion.angle - motion.spin * lag);
    }
};

/// Transforms points from an object's local space: rotates them to `forward`, scales them by its
/// length, and moves them to `centre`.
template <class Points>
Polyline transform_points(const Points& points, Vec2 centre, Vec2 forward) {
    Polyline line;
    line.reserve(points.size());
    for (const Vec2 point : points) line.push_back(centre + along(forward, point));
    return line;
}

}  // namespace toroids
