// Draws frames, and keeps the cosmetics that live on between them.
#pragma once

#include "content/controls.hpp"
#include "render/backdrop.hpp"
#include "render/legend.hpp"
#include "render/lens.hpp"
#include "render/particles.hpp"
#include "render/popups.hpp"
#include "render/ships.hpp"
#include "render/transcript.hpp"

namespace toroids {

struct SceneOptions {
    float lag = 0;         ///< seconds behind the frame
    float brightness = 1;  ///< lower under a menu
    bool hud = true;
    bool banner = true;
    bool captions = true;          ///< and the radio log; what the level itself says always shows
    std::optional<Legend> legend;  ///< none while the overlays are hidden
    Quality quality;
    float text_size = 1;
    PerControl<std::string> keys = control_names;  ///< as a prompt is to name them
    std::optional<Lens> lens;  ///< in place of the whole arena in the whole window
};

class Scene {
public:
    /// Call it once for each tick, whether or not that tick is drawn.
    void tick(const Frame& frame, const Assets& assets, const Quality& quality);

    /// In place of tick(), for a frame that does not follow from the last.
    void cut_to(const Frame& frame, const Assets& assets);
    /// Begins the canvas and draws the world. Returns a pen for the page, to draw menus on top.
    Pen draw(Canvas& canvas, const Frame& frame, const Assets& assets,
             const SceneOptions& options) const;

private:
    void draw_words(const Pen& pen, const Pen& page, const Camera& camera, const Frame& frame,
                    const Assets& assets, const SceneOptions& options) const;

    Backdrop backdrop_;
    Particles particles_;
    Popups popups_;
    ShipPainter ships_;
    float trauma_ = 0;
    Banner banner_;
    float banner_age_ = 0;
    Transcript transcript_;
};

}  // namespace toroids
