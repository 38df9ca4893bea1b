// The scores, gauges, prompts and banners, drawn on the page.
#pragma once

#include "client/render/painter.hpp"
#include "content/control_names.hpp"
#include "view/frame.hpp"

namespace toroids {

/// Returns the parts of the page that it covers. `keys` name the controls in a prompt.
std::vector<ai::Box> draw_hud(const Painter& page, const HudView& hud, const Assets& assets,
                              const PerControl<std::string>& keys, float time);

/// Fades in, stays a while and fades out, as `age` runs up from zero seconds. Returns the part of
/// the page that it covers.
ai::Box draw_banner(const Painter& page, const Banner& banner, float age);

/// "12 340".
std::string spaced(std::int64_t number);

}  // namespace toroids
