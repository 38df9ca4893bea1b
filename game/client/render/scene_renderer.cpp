#include "client/render/scene_renderer.hpp"

#include "client/render/arena/backdrop_landmarks.hpp"
#include "client/render/arena/distant_view.hpp"
#include "client/render/arena/entity_renderer.hpp"
#include "client/render/arena/safe_zone_renderer.hpp"
#include "client/render/arena/seam_markers.hpp"
#include "client/render/arena/terrain_renderer.hpp"
#include "client/render/hud/debug_overlay.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float max_shake = 13;          // arena units
constexpr float trauma_decay = 2;        // per second
constexpr float word_fade_distance = 9;  // UI units

// Where the arena does not fill the window, a border shows where it ends.
void draw_border(const Painter& painter) {
    const Vec2 size = painter.viewport.units;
    if (length(painter.viewport.corner) < 2) return;
    painter.on_layer(DrawLayer::Interface)
        .path({{}, {size.x, 0}, size, {0, size.y}},
              {palette::grid * 0.5f, 1.3f / painter.viewport.scale}, true);
}

// Returns the lab's zoom view if there is one, or else a view that matches the spectator camera.
std::optional<PanZoomView> zoom_view_for(Vec2 pixels, const Frame& frame,
                                         const SceneOptions& options) {
    if (options.zoom_view || !frame.spectator_view) return options.zoom_view;
    const SpectatorViewport& spectator_view = *frame.spectator_view;
    const Viewport shown = Viewport::fit(spectator_view.size, pixels);
    return PanZoomView{
        {shown.corner, shown.corner + shown.pixels()},
        shown.scale / Viewport::fit(frame.space.size(), shown.pixels()).scale,
        frame.space.moved(spectator_view.centre, spectator_view.velocity * -options.lag)};
}

// A frame can have an overlay with no legend: a wiretap's, or a program's in a replay.
bool draws_overlay(const SceneOptions& options) {
    return options.hud || options.legend || options.zoom_view;
}

// Returns the part of the UI that the touch controls leave for text.
ai::Box text_area_of(const Painter& ui, const SceneOptions& options) {
    const ai::Box whole{{}, ui.size()};
    if (!options.touch) return whole;
    const ai::Box area = ui.viewport.to_units(options.touch->text_area);
    return {whole.clamped(area.low), whole.clamped(area.high)};
}

// Returns the room for prompts and script lines: left of the side panel, and beside the legend if
// there is space for that, or else above it.
ai::Box notice_room(const Painter& ui, ai::Box text_area, ai::Box legend, ai::Box side_panel) {
    constexpr float gap = 12;
    constexpr float min_width = 520;
    ai::Box room{{40, 0}, ui.size() - Vec2{40, 84}};
    room = {text_area.clamped(room.low), text_area.clamped(room.high)};
    if (text_area.high.y < ui.size().y) room.high.y = std::min(room.high.y, text_area.high.y - gap);
    if (side_panel.high.x > side_panel.low.x) room.high.x = side_panel.low.x - gap;
    if (legend.high.x <= legend.low.x || legend.low.y > room.high.y) return room;
    if (room.high.x - legend.high.x > min_width) {
        room.low.x = legend.high.x + gap;
    } else {
        room.high.y = legend.low.y - gap;
    }
    return room;
}

}  // namespace

ArenaProjection ArenaProjection::of(Vec2 pixels, const Frame& frame, const SceneOptions& options) {
    const Space& space = frame.space;
    if (const auto zoom_view = zoom_view_for(pixels, frame, options))
        return {zoom_view->viewport(space.size()), zoom_view->pan(space)};
    const Viewport whole = Viewport::fit(space.size(), pixels);
    if (!options.centre) return {whole, {}};
    return {whole, space.size() / 2 -
                       space.coordinates(view_centre_inside(space, *options.centre, space.size()))};
}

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

// Returns the UI areas covered.
std::vector<ai::Box> SceneRenderer::draw_hud_and_log(const Painter& ui, const Frame& frame,
                                                     const Assets& assets,
                                                     const SceneOptions& options,
                                                     float time) const {
    std::vector<ai::Box> occupied = layout_.hud.draw(ui, frame.hud, assets, time);
    float log_top = 0;
    for (const ai::Box& box : occupied) {
        if (box.low.x < ui.size().x / 2) log_top = std::max(log_top, box.high.y + 12);
    }
    if (frame.spectator_view)
        occupied.push_back(draw_minimap(ui, frame, options.keys.at(index_of(ShipControl::Fire))));
    if (!options.captions) return occupied;
    const ai::Box log = occupied.emplace_back(captions_.draw_log(ui, log_top));
    // The log has a backing only when spectating, where the battle would bury the text.
    if (frame.spectator_view && log.high.x > log.low.x)
        ui.box(log.low - Vec2{10, 10}, log.high - log.low + Vec2{20, 14}, palette::panel, 0.85f);
    return occupied;
}

// Adds the UI areas that it covers to `occupied`.
void SceneRenderer::draw_panels_and_notices(const Painter& ui, const Viewport& arena,
                                            const Frame& frame, const SceneOptions& options,
                                            std::vector<ai::Box>& occupied) const {
    ai::Box legend;
    ai::Box panel;
    const ai::Box text_area = text_area_of(ui, options);
    if (options.legend)
        legend = occupied.emplace_back(draw_legend(ui, *options.legend, frame, text_area));
    if (options.side_panel) {
        // The lab has panels of its own round the arena.
        const ai::Box bounds = options.zoom_view
                                   ? ai::Box{ui.viewport.to_units(arena.corner),
                                             ui.viewport.to_units(arena.corner + arena.pixels())}
                                   : text_area;
        panel = layout_.side_panel.draw(ui, *options.side_panel, bounds, occupied);
        occupied.push_back(panel);
    }
    const bool has_room_for_banner =
        !options.side_panel && (!options.legend || is_intent_alone(options.legend->layers));
    if (options.banner && has_room_for_banner)
        occupied.push_back(draw_banner(ui, banner_, banner_age_));
    if (!options.hud) return;

    constexpr float prompt_rise = 100;
    ai::Box room = notice_room(ui, text_area, legend, panel);
    const float time = to_seconds(frame.now);
    const ai::Box line =
        occupied.emplace_back(captions_.draw_script_line(ui, layout_.script_line, room, time));
    room.high.y -= prompt_rise;
    if (line.high.y > line.low.y) room.high.y = std::min(room.high.y, line.low.y - 8);
    occupied.push_back(layout_.prompt.draw(ui, substitute_keys(frame.hud.prompt, options.keys),
                                           {22, palette::gold}, room, time));
}

// The parts with a fixed place are drawn first, and the labels find room between them.
void SceneRenderer::draw_text(const Painter& ui, const Viewport& arena, const Camera& camera,
                              const Frame& frame, const Assets& assets,
                              const SceneOptions& options) const {
    // In a fleet battle there is nobody to fly, and the ships would leave no word whole.
    const Painter fixed =
        frame.spectator_view ? Painter{ui.canvas, ui.viewport, DrawLayer::Interface} : ui;
    std::vector<ai::Box> occupied;
    if (options.hud) occupied = draw_hud_and_log(fixed, frame, assets, options, camera.time);
    draw_panels_and_notices(fixed, arena, frame, options, occupied);
    if (options.touch) {
        for (const ai::Box& button : options.touch->buttons)
            occupied.push_back(ui.viewport.to_units(button));
    }

    std::vector<FieldLabel> labels;
    if (draws_overlay(options)) labels = overlay_labels(ui, camera, arena.units, frame, assets);
    if (options.hud && options.captions)
        std::ranges::move(captions_.captions(ui, camera, arena.units), std::back_inserter(labels));
    draw_field_labels(ui, arena, labels, occupied, *ui.keep_clear, layout_.labels, camera.time);
}

Painter SceneRenderer::draw(Canvas& canvas, const Frame& frame, const Assets& assets,
                            const SceneOptions& options) const {
    const Vec2 size = frame.space.size();
    const auto [arena, pan] = ArenaProjection::of(canvas.pixels(), frame, options);
    const bool is_zoomed = options.zoom_view || frame.spectator_view;
    const float time = std::max(0.0f, to_seconds(frame.now) - options.lag);
    const Vec2 shake = Vec2{std::sin(time * 83), std::sin(time * 67 + 1)} *
                       (frame.shakes && !is_zoomed ? max_shake * shake_trauma_ * shake_trauma_ : 0);
    const Camera camera{frame.space, pan + shake, options.lag, time};

    const Viewport ui = Viewport::for_ui(canvas.pixels(), options.text_size);
    const float ui_scale = ui.scale / arena.scale;
    const KeepClearZones zones(frame, assets, camera, arena, word_fade_distance * ui.scale);
    const Painter painter{
        .canvas = &canvas,
        .viewport = arena,
        .brightness = options.brightness,
        .keep_clear = &zones,
        .max_hairline_pixels = options.quality.smooth_details ? 0 : fine_line_pixels};
    const Painter overlay = painter.on_layer(DrawLayer::Overlay);

    const Vec2 origin = frame.space.coordinates(frame.origin);
    const BackdropDef& backdrop = assets.art.backdrops[frame.backdrop];
    canvas.begin(painter.viewport, {{origin.x / size.x, origin.y / size.y}, backdrop.haze},
                 options.quality);
    backdrop_.draw(painter.on_layer(DrawLayer::Backdrop), camera, frame.origin, backdrop.grid,
                   options.quality);
    if (options.quality.glow && !frame.spectator_view)
        draw_landmark(painter.on_layer(DrawLayer::Backdrop), camera, frame.origin, backdrop);
    draw_safe_zone(painter, camera, frame);
    draw_terrain(painter, camera, frame, options.quality);
    draw_entities(painter, camera, frame, assets.art);
    if (frame.spectator_view && !frame.spectator_view->shows_detail())
        draw_distant_dots(painter, camera, frame);
    particles_.draw(painter, camera);
    // The marks on a ship, such as a player's number, are a part of it and never fade.
    Painter ship_painter = painter.on_layer(DrawLayer::Ships);
    ship_painter.keep_clear = nullptr;
    ships_.draw(ship_painter, camera, frame, assets);
    if (options.brightness == 1) draw_border(painter);  // under a menu, it would cross the heading

    // With the ship in the middle, whatever crosses the edge is as far from it as anything can be.
    if (options.hud && !is_zoomed && !options.centre && !frame.hud.players.empty())
        draw_seam_markers(overlay, seam_markers_of(frame, assets), ui_scale);
    if (draws_overlay(options))
        draw_debug_shapes(overlay, camera, frame, ui_scale, options.quality);
    if (options.side_panel && options.side_panel->ship)
        draw_inspected_ship_marker(overlay, camera, frame, assets, *options.side_panel->ship);
    popups_.draw(overlay, camera);
    draw_text({&canvas, ui, DrawLayer::Hud, 1, 1, &zones}, arena, camera, frame, assets, options);
    return {&canvas, ui, DrawLayer::Interface};
}

}  // namespace toroids
