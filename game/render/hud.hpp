// The score, gauges and banners, drawn on the page.
#pragma once

#include "render/pen.hpp"
#include "view/frame.hpp"

namespace toroids {

void draw_hud(const Pen& page, const Hud& hud, const Assets& assets, float time);

/// Fades in, stays a while and fades out, as `age` runs up from zero seconds.
void draw_banner(const Pen& page, const Banner& banner, float age);

/// "12 340".
std::string spaced(std::int64_t number);

}  // namespace toroids
