// Draws a whole Frame, and keeps the cosmetic state that persists between frames.
#pragma once

#include "client/render/arena/backdrop.hpp"
#include "client/render/arena/particles.hpp"
#include "client/render/arena/ship_renderer.hpp"
#include "client/render/hud/hud.hpp"
#include "client/render/hud/overlay_legend.hpp"
#include "client/render/hud/radio_captions.hpp"
#include "client/render/hud/side_panel_renderer.hpp"
#include "client/render/hud/text_notices.hpp"
#include "client/render/hud/text_popups.hpp"
#include "client/render/zoom_view.hpp"
#include "content/control_names.hpp"

namespace toroids {

/// The room that the touch controls take, in pixels.
struct TouchControlsArea {
    std::vector<ai::Box> buttons;  ///< Labels keep off these.
    ai::Box text_area;             ///< The legend, the side panel and the prompts stay inside it.
};

struct SceneOptions {
    float lag = 0;         ///< seconds behind the frame
    float brightness = 1;  ///< lower under a menu
    bool hud = true;
    bool banner = true;
    bool captions = true;  ///< includes the radio log; the level script's lines always show
    std::optional<OverlayLegend> legend;  ///< none while the overlays are hidden
    std::optional<SidePanelView> side_panel;
    RenderQuality quality;
    float text_size = 1;
    PerShipControl<std::string> keys = control_names;  ///< the controls' names, for prompts
    std::optional<PanZoomView>
        zoom_view;  ///< if unset, the frame's spectator view or the whole arena
    /// If set, the whole arena is shown with this point in the middle.
    std::optional<Point> centre;
    std::optional<TouchControlsArea> touch;  ///< set while the touch controls are shown
};

/// Where the arena is in the window.
struct ArenaProjection {
    Viewport viewport;
    Vec2 pan;  ///< moves a point's coordinates to its place in the viewport

    static ArenaProjection of(Vec2 pixels, const Frame& frame, const SceneOptions& options);

    Point to_world(const Space& space, Vec2 pixel) const {
        return space.point(viewport.to_units(pixel) - pan);
    }
    Vec2 to_pixels(const Space& space, Point at) const {
        return viewport.to_pixels(space.coordinates(space.moved(at, pan)));
    }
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

    const LabelPlacer& label_placer() const { return layout_.labels; }

private:
    // What the text's layout remembers from one drawn picture to the next. It depends on the size
    // of the window, so it is updated by draw() and not by tick().
    struct TextLayoutMemory {
        HudRenderer hud;
        SidePanelRenderer side_panel;
        NoticeRenderer script_line;
        NoticeRenderer prompt;
        LabelPlacer labels;
    };

    std::vector<ai::Box> draw_hud_and_log(const Painter& ui, const Frame& frame,
                                          const Assets& assets, const SceneOptions& options,
                                          float time) const;
    void draw_panels_and_notices(const Painter& ui, const Viewport& arena, const Frame& frame,
                                 const SceneOptions& options, std::vector<ai::Box>& occupied) const;
    void draw_text(const Painter& ui, const Viewport& arena, const Camera& camera,
                   const Frame& frame, const Assets& assets, const SceneOptions& options) const;

    BackdropRenderer backdrop_;
    ParticleSystem particles_;
    TextPopups popups_;
    ShipRenderer ships_;
    float shake_trauma_ = 0;
    Banner banner_;
    float banner_age_ = 0;
    RadioCaptions captions_;
    mutable TextLayoutMemory layout_;
};

}  // namespace toroids
