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

constexpr float widest_shake = 13;  // arena units
constexpr float trauma_decay = 2;   // per second

// Where the arena does not fill the window, a border shows where it wraps.
void draw_border(const Painter& pen) {
    const Vec2 size = pen.viewport.units;
    if (length(pen.viewport.corner) < 2) return;
    pen.on(DrawLayer::Interface)
        .path({{}, {size.x, 0}, size, {0, size.y}},
              {palette::grid * 0.5f, 1.3f / pen.viewport.scale}, true);
}

// Returns the lab's zoom view if there is one, or else a view that matches the spectator camera.
std::optional<ZoomView> lens_for(const Canvas& canvas, const Frame& frame,
                                 const SceneOptions& options) {
    if (options.lens || !frame.gaze) return options.lens;
    const SpectatorView& gaze = *frame.gaze;
    const Vec2 pixels = canvas.pixels();
    const Viewport shown = Viewport::fit(gaze.size, pixels);
    return ZoomView{{shown.corner, shown.corner + shown.pixels()},
                    shown.scale / Viewport::fit(frame.torus.size(), shown.pixels()).scale,
                    frame.torus.moved(gaze.centre, gaze.velocity * -options.lag)};
}

}  // namespace

void SceneRenderer::tick(const Frame& frame, const Assets& assets, const RenderQuality& quality) {
    backdrop_.tick(frame);
    particles_.tick(frame, assets, quality.particles);
    popups_.tick(frame);
    ships_.tick(frame, assets);
    trauma_ = std::max(0.0f, trauma_ - trauma_decay * tick_seconds);
    for (const VisualEffect& effect : frame.effects) {
        if (effect.kind == VisualEffect::Kind::Jolt) trauma_ = std::max(trauma_, effect.size);
        if (effect.kind == VisualEffect::Kind::Shatter)
            trauma_ = std::max(trauma_, std::min(0.5f, effect.size / 200));
    }
    banner_age_ += tick_seconds;
    if (frame.banner) {
        banner_ = *frame.banner;
        banner_age_ = 0;
    }
    transcript_.tick(frame, assets);
}

void SceneRenderer::cut_to(const Frame& frame, const Assets& assets) {
    // Long enough for ships to take up their poses, and a caption to fade in.
    constexpr int settling = 20;
    *this = {};
    for (int i = 0; i < settling; ++i) {
        ships_.tick(frame, assets);
        transcript_.tick(frame, assets);
    }
    backdrop_.tick(frame);
}

// Draws the HUD, the legend, the log, the captions and the overlays' labels. The captions and
// labels keep clear of everything drawn before them.
void SceneRenderer::draw_words(const Painter& pen, const Painter& page, const Camera& camera,
                               const Frame& frame, const Assets& assets,
                               const SceneOptions& options) const {
    LabelPlacer room(pen.viewport.units, page.viewport.scale / pen.viewport.scale);
    const auto keep_clear = [&](ai::Box on_page) {
        const auto in_arena = [&](Vec2 at) {
            return (page.viewport.to_pixels(at) - pen.viewport.corner) / pen.viewport.scale;
        };
        room.keep_clear({in_arena(on_page.low), in_arena(on_page.high)});
    };
    float log_top = 0;
    if (options.hud) {
        for (const ai::Box box : draw_hud(page, frame.hud, assets, options.keys, camera.time)) {
            keep_clear(box);
            if (box.low.y == 0 && box.low.x < page.size().x / 2)
                log_top = std::max(log_top, box.high.y + 12);
        }
    }
    if (options.hud && frame.gaze)
        keep_clear(draw_map(page, frame, options.keys.at(index_of(Control::Fire))));
    if (options.legend) keep_clear(draw_legend(page, *options.legend, frame));
    if (options.banner && !options.legend) keep_clear(draw_banner(page, banner_, banner_age_));
    if (options.hud) keep_clear(transcript_.draw_script(page));
    if (options.hud && options.captions) {
        const ai::Box log = transcript_.draw_log(page, log_top);
        keep_clear(log);
        // The log has a backing only when spectating, where the battle would bury the text. In play
        // nothing may hide a shot.
        if (frame.gaze && log.high.x > log.low.x)
            page.box(log.low - Vec2{10, 10}, log.high - log.low + Vec2{20, 14}, palette::panel,
                     0.85f);
        for (const ShipView& ship : frame.ships) {
            const Vec2 at = camera.on_screen(ship.motion.at);
            if (ship.is_player) room.keep_clear(ai::Box::around(at, at, 30));
        }
        transcript_.draw_captions(pen, camera, room);
    }
    if (options.legend || options.lens)
        draw_overlay(pen.on(DrawLayer::Overlay), camera, frame, std::move(room));
}

Painter SceneRenderer::draw(Canvas& canvas, const Frame& frame, const Assets& assets,
                            const SceneOptions& options) const {
    const Vec2 size = frame.torus.size();
    const std::optional<ZoomView> lens = lens_for(canvas, frame, options);
    const Viewport arena = lens ? lens->viewport(size) : Viewport::fit(size, canvas.pixels());
    const Painter pen{&canvas, arena, DrawLayer::Scene, options.brightness};
    const Painter page{&canvas, Viewport::page(canvas.pixels(), options.text_size),
                       DrawLayer::Interface};
    const float time = std::max(0.0f, to_seconds(frame.now) - options.lag);
    const Vec2 shake = Vec2{std::sin(time * 83), std::sin(time * 67 + 1)} *
                       (frame.shakes ? widest_shake * trauma_ * trauma_ : 0);
    const Camera camera{frame.torus, lens ? lens->pan(frame.torus) : shake, options.lag, time};

    const Vec2 origin = frame.torus.coordinates(frame.origin);
    const BackdropDef& scenery = assets.art.backdrops[frame.backdrop];
    canvas.begin(pen.viewport, {{origin.x / size.x, origin.y / size.y}, scenery.haze},
                 options.quality);
    backdrop_.draw(pen.on(DrawLayer::Backdrop), camera, frame.origin, scenery.grid,
                   options.quality);
    if (options.quality.glow && !frame.gaze)
        draw_landmark(pen.on(DrawLayer::Backdrop), camera, frame.origin, scenery);
    draw_terrain(pen, camera, frame);
    draw_field(pen, camera, frame, assets.art);
    if (frame.gaze && !frame.gaze->shows_detail()) draw_specks(pen, camera, frame);
    particles_.draw(pen, camera);
    popups_.draw(pen.on(DrawLayer::Ships), camera);
    ships_.draw(pen.on(DrawLayer::Ships), camera, frame, assets);
    if (options.brightness == 1) draw_border(pen);  // under a menu, it would cross the heading

    draw_words(pen, page, camera, frame, assets, options);

    return page;
}

}  // namespace toroids
