// The warnings that reach far from a ship: a laser sight, and a gadget's beam.
#pragma once

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"

namespace toroids {

void draw_tells(const Painter& pen, const Camera& camera, const ShipView& ship,
                const ShipType& type);

}  // namespace toroids
