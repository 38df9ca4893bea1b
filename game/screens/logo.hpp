// The game's name, with a turning torus in it.
#pragma once

#include "render/pen.hpp"

namespace toroids {

void draw_logo(const Pen& page, float top, float time);

}  // namespace toroids
