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

/// A line from the level's script, `age` seconds after it was said.
void draw_radio(const Pen& page, const std::string& line, float age);

}  // namespace toroids
