// Where things in the world go on the screen at this instant.
#pragma once

#include "view/frame.hpp"

namespace toroids {

struct Camera {
    Torus torus;
    Vec2 shake;      ///< the world wraps, so shaking it leaves no bare edge
    float lag = 0;   ///< how far the picture is behind the frame, in seconds: less than a tick
    float time = 0;  ///< the game's clock in seconds, for animation

    /// Calls `draw(Vec2)` for each place where something shows: more than one on the seam.
    template <class Draw>
    void each_image(Point at, ai::Box extent, Draw draw) const {
        // However far a thing reaches, a few laps of it are enough to see.
        const Vec2 most = torus.size() * 2;
        extent = {{std::max(extent.low.x, -most.x), std::max(extent.low.y, -most.y)},
                  {std::min(extent.high.x, most.x), std::min(extent.high.y, most.y)}};
        torus.for_each_visible_image(torus.moved(at, shake), extent, draw);
    }

    template <class Draw>
    void each_image(Point at, float radius, Draw draw) const {
        each_image(at, ai::Box::around({}, {}, radius), draw);
    }

    /// The one image of it that is inside the screen.
    Vec2 on_screen(Point at) const { return torus.coordinates(torus.moved(at, shake)); }

    Point place(Point at, Vec2 velocity) const { return torus.moved(at, velocity * -lag); }
    Point place(const MotionView& motion) const { return place(motion.at, motion.velocity); }
    Vec2 facing(const MotionView& motion) const {
        return direction(motion.angle - motion.spin * lag);
    }
};

/// Points given in a thing's own frame, put at `centre` and turned to `forward`.
template <class Points>
Polyline placed(const Points& points, Vec2 centre, Vec2 forward) {
    Polyline line;
    line.reserve(points.size());
    for (const Vec2 point : points) line.push_back(centre + along(forward, point));
    return line;
}

}  // namespace toroids
