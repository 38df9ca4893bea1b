// The warnings that reach far from a ship: a laser sight, and a gadget's beam.
#pragma once

#include "render/camera.hpp"
#include "render/pen.hpp"

namespace toroids {

void draw_tells(const Pen& pen, const Camera& camera, const ShipView& ship, const ShipType& type);

}  // namespace toroids
