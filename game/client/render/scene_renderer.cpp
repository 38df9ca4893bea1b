#include "client/render/scene_renderer.hpp"

#include "client/render/arena/backdrop_landmarks.hpp"
#include "client/render/arena/distant_view.hpp"
#include "client/render/arena/entity_renderer.hpp"
#include "client/render/arena/terrain_renderer.hpp"
#include "client/render/hud/debug_overlay.hpp"
#include "client/render/hud/hud.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float max_shake = 13;    // arena units
constexpr float trauma_decay = 2;  // per second

// Where the arena does not fill the window, a border shows where it wraps.
void draw_border(const Painter& painter) {
    const Vec2 size = painter.viewport.units;
    if (length(painter.viewport.corner) < 2) return;
    painter.on_layer(DrawLayer::Interface)
        .path({{}, {size.x, 0}, size, {0, size.y}},
              {palette::grid * 0.5f, 1.3f / painter.viewport.scale}, true);
}

// Returns the lab's zoom view if there is one, or else a view that matches the spectator camera.
std::optional<PanZoomView> zoom_view_for(const Canvas& canvas, const Frame& frame,
                                         const SceneOptions& options) {
    if (options.zoom_view || !frame.spectator_view) return options.zoom_view;
    const SpectatorViewport& spectator_view = *frame.spectator_view;
    const Vec2 pixels = canvas.pixels();
    const Viewport shown = Viewport::fit(spectator_view.size, pixels);
    return PanZoomView{
        {shown.corner, shown.corner + shown.pixels()},
        shown.scale / Viewport::fit(frame.torus.size(), shown.pixels()).scale,
        frame.torus.moved(spectator_view.centre, spectator_view.velocity * -options.lag)};
}

}  // namespace

void SceneRenderer::tick(const Frame& frame, const Assets& assets, const RenderQuality& quality) {
    backdrop_.tick(frame);
    particles_.tick(frame, assets, quality.particles);
    popups_.tick(frame);
    ships_.tick(frame, assets);
    shake_trauma_ = std::max(0.0f, shake_trauma_ - trauma_decay * tick_seconds);
    for (const VisualEffect& effect : frame.effects) {
        if (effect.kind == VisualEffect::Kind::ScreenShake)
            shake_trauma_ = std::max(shake_trauma_, effect.size);
        if (effect.kind == VisualEffect::Kind::Shatter)
            shake_trauma_ = std::max(shake_trauma_, std::min(0.5f, effect.size / 200));
    }
    banner_age_ += tick_seconds;
    if (frame.banner) {
        banner_ = *frame.banner;
        banner_age_ = 0;
    }
    captions_.tick(frame, assets);
}

void SceneRenderer::jump_to(const Frame& frame, const Assets& assets) {
    // Long enough for ships to take up their poses, and a caption to fade in.
    constexpr int settling_ticks = 20;
    *this = {};
    for (int i = 0; i < settling_ticks; ++i) {
        ships_.tick(frame, assets);
        captions_.tick(frame, assets);
    }
    backdrop_.tick(frame);
}

// Draws the HUD, the legend, the log, the captions and the overlays' labels. The captions and
// labels keep clear of everything drawn before them.
void SceneRenderer::draw_hud_and_labels(const Painter& painter, const Painter& ui,
                                        const Camera& camera, const Frame& frame,
                                        const Assets& assets, const SceneOptions& options) const {
    LabelPlacer placer(painter.viewport.units, ui.viewport.scale / painter.viewport.scale);
    const auto keep_clear = [&](ai::Box ui_box) {
        const auto in_arena = [&](Vec2 at) {
            return (ui.viewport.to_pixels(at) - painter.viewport.corner) / painter.viewport.scale;
        };
        placer.keep_clear({in_arena(ui_box.low), in_arena(ui_box.high)});
    };
    float log_top = 0;
    if (options.hud) {
        for (const ai::Box box : draw_hud(ui, frame.hud, assets, options.keys, camera.time)) {
            keep_clear(box);
            if (box.low.y == 0 && box.low.x < ui.size().x / 2)
                log_top = std::max(log_top, box.high.y + 12);
        }
    }
    if (options.hud && frame.spectator_view)
        keep_clear(draw_minimap(ui, frame, options.keys.at(index_of(ShipControl::Fire))));
    if (options.legend) keep_clear(draw_legend(ui, *options.legend, frame));
    if (options.banner && !options.legend) keep_clear(draw_banner(ui, banner_, banner_age_));
    if (options.hud) keep_clear(captions_.draw_script_line(ui));
    if (options.hud && options.captions) {
        const ai::Box log = captions_.draw_log(ui, log_top);
        keep_clear(log);
        // The log has a backing only when spectating, where the battle would bury the text. In play
        // nothing may hide a shot.
        if (frame.spectator_view && log.high.x > log.low.x)
            ui.box(log.low - Vec2{10, 10}, log.high - log.low + Vec2{20, 14}, palette::panel,
                   0.85f);
        for (const ShipView& ship : frame.ships) {
            const Vec2 at = camera.to_screen(ship.motion.at);
            if (ship.is_player) placer.keep_clear(ai::Box::around(at, at, 30));
        }
        captions_.draw_captions(painter, camera, placer);
    }
    if (options.legend || options.zoom_view)
        draw_debug_overlay(painter.on_layer(DrawLayer::Overlay), camera, frame, std::move(placer));
}

Painter SceneRenderer::draw(Canvas& canvas, const Frame& frame, const Assets& assets,
                            const SceneOptions& options) const {
    const Vec2 size = frame.torus.size();
    const std::optional<PanZoomView> zoom_view = zoom_view_for(canvas, frame, options);
    const Viewport arena =
        zoom_view ? zoom_view->viewport(size) : Viewport::fit(size, canvas.pixels());
    const Painter painter{&canvas, arena, DrawLayer::Scene, options.brightness};
    const Painter ui{&canvas, Viewport::for_ui(canvas.pixels(), options.text_size),
                     DrawLayer::Interface};
    const float time = std::max(0.0f, to_seconds(frame.now) - options.lag);
    const Vec2 shake = Vec2{std::sin(time * 83), std::sin(time * 67 + 1)} *
                       (frame.shakes ? max_shake * shake_trauma_ * shake_trauma_ : 0);
    const Camera camera{frame.torus, zoom_view ? zoom_view->pan(frame.torus) : shake, options.lag,
                        time};

    const Vec2 origin = frame.torus.coordinates(frame.origin);
    const BackdropDef& backdrop = assets.art.backdrops[frame.backdrop];
    canvas.begin(painter.viewport, {{origin.x / size.x, origin.y / size.y}, backdrop.haze},
                 options.quality);
    backdrop_.draw(painter.on_layer(DrawLayer::Backdrop), camera, frame.origin, backdrop.grid,
                   options.quality);
    if (options.quality.glow && !frame.spectator_view)
        draw_landmark(painter.on_layer(DrawLayer::Backdrop), camera, frame.origin, backdrop);
    draw_terrain(painter, camera, frame);
    draw_entities(painter, camera, frame, assets.art);
    if (frame.spectator_view && !frame.spectator_view->shows_detail())
        draw_distant_dots(painter, camera, frame);
    particles_.draw(painter, camera);
    popups_.draw(painter.on_layer(DrawLayer::Ships), camera);
    ships_.draw(painter.on_layer(DrawLayer::Ships), camera, frame, assets);
    if (options.brightness == 1) draw_border(painter);  // under a menu, it would cross the heading

    draw_hud_and_labels(painter, ui, camera, frame, assets, options);

    return ui;
}

}  // namespace toroids
