// Draws the attack telegraphs that reach far from a ship (laser sights, gadget beams), and the
// status markers round it.
#pragma once

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"

namespace toroids {

void draw_telegraphs(const Painter& painter, const Camera& camera, const ShipView& ship,
                     const ShipType& type);

}  // namespace toroids
