// The game's name, with a turning torus in it.
#pragma once

#include "render/pen.hpp"
#include "render/picture.hpp"

namespace toroids {

void draw_logo(const Pen& page, float top, float time);
/// Its torus alone, for the window.
Picture draw_icon(const Font& font);

}  // namespace toroids
