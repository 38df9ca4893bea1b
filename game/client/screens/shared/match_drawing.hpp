// Draws the match of the current run, and what goes over it, for the screens that show it.
#pragma once

#include "client/screens/client_context.hpp"

namespace toroids {

inline constexpr float brightness_under_menu = 0.12f;

struct MatchDrawOptions {
    /// The brightness under a menu. A dimmed match has no HUD, captions or legend.
    std::optional<float> dimmed_to;
    bool has_banner = false;
    bool has_layer_buttons = false;  ///< The screen has a touch button for each overlay layer.
};

/// The options that follow from the settings and the window. Pass a `lag` of 0 if nothing moves.
SceneOptions scene_options(const ClientContext& context, float lag);

/// Moves the follow camera to `frame`. Returns the point for the middle of the screen, unless the
/// camera is fixed.
std::optional<Point> camera_centre(ClientContext& context, const Frame& frame, float lag);

/// Returns where the arena of the top screen's match is in the window.
ArenaProjection arena_projection(ClientContext& context);

/// Begins the canvas and draws the match. Returns the painter for what goes on top.
Painter draw_match(ClientContext& context, Canvas& canvas, float lag,
                   const MatchDrawOptions& appearance);

/// Draws the fade-in and the current notice. Call it last.
void draw_fade_and_notice(const ClientContext& context, const Painter& ui, float lag);

/// Draws the top screen's notice, `raised` units above the bottom and clear of the touch controls.
void draw_screen_notice(const ClientContext& context, Painter ui, float raised);

}  // namespace toroids
