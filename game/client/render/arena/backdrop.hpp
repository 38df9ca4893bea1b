// Draws the stars, and the grid that ripples under explosions.
#pragma once

#include <vector>

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"
#include "client/render/render_quality.hpp"

namespace toroids {

class BackdropRenderer {
public:
    void tick(const Frame& frame);
    void draw(const Painter& painter, const Camera& camera, Point origin, Colour grid,
              const RenderQuality& quality) const;

private:
    struct Ripple {
        Point at;
        float reach = 0;
        Colour colour;
        float age = 0;  ///< seconds
    };

    ColouredVertex rippled_vertex(const Camera& camera, Vec2 at, Colour colour) const;
    void draw_grid(const Painter& painter, const Camera& camera, Point origin, Colour colour,
                   bool ripples) const;

    std::vector<Ripple> ripples_;
};

}  // namespace toroids
