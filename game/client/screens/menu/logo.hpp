// The game's name, with a turning torus in it.
#pragma once

#include "client/render/offscreen_render.hpp"
#include "client/render/painter.hpp"

namespace toroids {

void draw_logo(const Painter& ui, float top, float time);
/// Draws only the torus, as the window's icon.
RgbImage draw_icon(const Font& font);

}  // namespace toroids
