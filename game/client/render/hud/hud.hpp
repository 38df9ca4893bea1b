// Draws the scores, gauges, prompts and banners, in UI space.
#pragma once

#include "client/render/painter.hpp"
#include "content/control_names.hpp"
#include "view/frame.hpp"

namespace toroids {

/// Returns the UI areas covered. `keys` gives the names of the controls for prompts.
std::vector<ai::Box> draw_hud(const Painter& ui, const HudView& hud, const Assets& assets,
                              const PerShipControl<std::string>& keys, float time);

/// The banner fades in, holds and fades out as `age` rises from zero seconds. Returns the UI area
/// covered.
ai::Box draw_banner(const Painter& ui, const Banner& banner, float age);

/// Formats a number with a space between groups of three digits: "12 340".
std::string with_digit_groups(std::int64_t number);

}  // namespace toroids
