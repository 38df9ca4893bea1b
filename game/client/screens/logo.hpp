// The game's name, with a turning torus in it.
#pragma once

#include "client/render/offscreen_render.hpp"
#include "client/render/painter.hpp"

namespace toroids {

void draw_logo(const Painter& page, float top, float time);
/// Its torus alone, for the window.
RgbImage draw_icon(const Font& font);

}  // namespace toroids
