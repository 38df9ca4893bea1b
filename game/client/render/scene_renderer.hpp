// Draws a whole Frame, and keeps the cosmetic state that persists between frames.
#pragma once

#include "client/render/arena/backdrop.hpp"
#include "client/render/arena/particles.hpp"
#include "client/render/arena/ship_renderer.hpp"
#include "client/render/hud/overlay_legend.hpp"
#include "client/render/hud/radio_captions.hpp"
#include "client/render/hud/text_popups.hpp"
#include "client/render/zoom_view.hpp"
#include "content/control_names.hpp"

namespace toroids {

struct SceneOptions {
    float lag = 0;         ///< seconds behind the frame
    float brightness = 1;  ///< lower under a menu
    bool hud = true;
    bool banner = true;
    bool captions = true;  ///< includes the radio log; the level script's lines always show
    std::optional<OverlayLegend> legend;  ///< none while the overlays are hidden
    RenderQuality quality;
    float text_size = 1;
    PerShipControl<std::string> keys = control_names;  ///< the controls' names, for prompts
    std::optional<PanZoomView>
        zoom_view;  ///< if unset, the frame's spectator view or the whole arena
};

class SceneRenderer {
public:
    /// Call it once for each tick, whether or not that tick is drawn.
    void tick(const Frame& frame, const Assets& assets, const RenderQuality& quality);

    /// Call it instead of tick() for a frame that does not follow the previous one.
    void jump_to(const Frame& frame, const Assets& assets);
    /// Begins the canvas and draws the world. Returns a UI-space painter, for drawing menus on top.
    Painter draw(Canvas& canvas, const Frame& frame, const Assets& assets,
                 const SceneOptions& options) const;

private:
    void draw_hud_and_labels(const Painter& painter, const Painter& ui, const Camera& camera,
                             const Frame& frame, const Assets& assets,
                             const SceneOptions& options) const;

    BackdropRenderer backdrop_;
    ParticleSystem particles_;
    TextPopups popups_;
    ShipRenderer ships_;
    float shake_trauma_ = 0;
    Banner banner_;
    float banner_age_ = 0;
    RadioCaptions captions_;
};

}  // namespace toroids
