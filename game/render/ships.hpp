// Ships, in the poses of their states.
#pragma once

#include <map>

#include "render/camera.hpp"
#include "render/pen.hpp"

namespace toroids {

class ShipPainter {
public:
    /// Eases each ship's wings towards its pose.
    void tick(const Frame& frame, const Assets& assets);
    void draw(const Pen& pen, const Camera& camera, const Frame& frame, const Assets& assets) const;

private:
    std::map<std::uint32_t, Angle> sweeps_;
};

}  // namespace toroids
