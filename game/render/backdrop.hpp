// The stars, and the grid that ripples under explosions.
#pragma once

#include <vector>

#include "render/camera.hpp"
#include "render/pen.hpp"
#include "render/quality.hpp"

namespace toroids {

class Backdrop {
public:
    void tick(const Frame& frame);
    void draw(const Pen& pen, const Camera& camera, Point origin, Colour grid,
              const Quality& quality) const;

private:
    struct Ripple {
        Point at;
        float reach = 0;
        Colour colour;
        float age = 0;  ///< seconds
    };

    Dab disturbed(const Camera& camera, Vec2 at, Colour colour) const;
    void draw_grid(const Pen& pen, const Camera& camera, Point origin, Colour colour,
                   bool ripples) const;

    std::vector<Ripple> ripples_;
};

}  // namespace toroids
