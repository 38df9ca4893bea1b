#include "client/render/hud/debug_overlay.hpp"

#include "client/render/arena/ship_renderer.hpp"
#include "client/render/hud/intent_renderer.hpp"
#include "content/assets.hpp"
#include "content/overlay_layers.hpp"
#include "view/side_panel.hpp"

namespace toroids {
namespace {

using Kind = ai::DebugShape::Kind;

// These lengths are in UI units. At 1280 by 720, small_text is nine pixels tall: one for each row
// of the font's grid.
constexpr float small_text = 13.5f;
constexpr float ship_label_text = 15;
constexpr float intent_text = 18;
constexpr float max_label_width = 620;

// Returns null unless the shape's subject is a ship in the frame.
const ShipView* subject_ship(const Frame& frame, const ai::DebugShape& shape) {
    const auto ship = std::ranges::lower_bound(frame.ships, shape.subject, {}, &ShipView::id);
    return ship != frame.ships.end() && ship->id == shape.subject ? &*ship : nullptr;
}

// A ship's intent, and any shape that is anchored at its centre, is interpolated with the ship so
// that they move as one.
Point drawn_anchor(const Camera& camera, const Frame& frame, const ai::DebugShape& shape) {
    const ShipView* ship = subject_ship(frame, shape);
    if (ship == nullptr || (shape.layer != layers::intent && shape.at != ship->motion.at))
        return shape.at;
    return camera.interpolated_position(shape.at, ship->motion.velocity);
}

// `ui_scale` is arena units per UI unit, so that lines look equally thick in any arena.
void draw_shape(const Painter& painter, const ai::DebugShape& shape, Vec2 at, float ui_scale) {
    constexpr std::array strengths{0.6f, 0.33f, 0.9f, 0.6f};  // by Tone
    const StrokeStyle stroke{
        overlay_colour(shape.layer, shape.tone) * strengths.at(index_of(shape.tone)),
        (shape.tone == ai::Tone::Strong ? 2.1f : 1.7f) * ui_scale};
    const Vec2 end = at + shape.span;
    const float reach = length(shape.span);
    switch (shape.kind) {
        case Kind::Line: painter.path({at, end}, stroke); break;
        case Kind::Dashes: painter.dashes(at, end, stroke); break;
        case Kind::Circle:
            painter.circle(at, reach, {stroke.colour * (reach > 150 ? 0.55f : 1), stroke.width});
            break;
        case Kind::Arrow: {
            const Vec2 back = unit(shape.span) * -std::min(12 * ui_scale, reach / 2);
            painter.path({at, end}, stroke);
            painter.path({end + rotated(back, degrees(26)), end, end + rotated(back, degrees(-26))},
                         stroke);
            break;
        }
        case Kind::Cross:
            for (const Vec2 arm : {Vec2{reach, reach}, Vec2{reach, -reach}})
                painter.path({at - arm, at + arm}, stroke);
            break;
        case Kind::Cone: {
            // The cone's sides fade with distance, so that several cones at once stay readable.
            for (const Angle side : {shape.half_angle, -shape.half_angle}) {
                if (shape.half_angle >= ai::half_turn) break;
                painter.gradient(std::array{ColouredVertex{at, stroke.colour * 0.7f},
                                            ColouredVertex{at + rotated(shape.span, side),
                                                           stroke.colour * 0.2f}},
                                 stroke.width, 0);
            }
            painter.arc(at, reach, angle_of(shape.span) - shape.half_angle, shape.half_angle * 2,
                        {stroke.colour * 0.25f, stroke.width});
            break;
        }
        case Kind::Arc:
            painter.arc(at, reach, angle_of(shape.span) - shape.half_angle, shape.half_angle * 2,
                        {stroke.colour, 1.6f * stroke.width});
            break;
        case Kind::Tile:
            painter.box(at - shape.span * 0.45f, shape.span * 0.9f, stroke.colour, 0.3f);
            break;
        case Kind::Label: break;
    }
}

// Returns the direction from `label` to the start of its subject's intent arrow, or zero.
Vec2 intent_direction(const Frame& frame, const ai::DebugShape& label) {
    const auto arrow = std::ranges::find_if(frame.overlay, [&](const ai::DebugShape& shape) {
        return shape.layer == layers::intent && shape.subject == label.subject &&
               (shape.kind == Kind::Arrow ||
                (shape.kind == Kind::Line && shape.tone != ai::Tone::Faint));
    });
    return arrow != frame.overlay.end() ? unit(frame.space.displacement(label.at, arrow->at))
                                        : Vec2{};
}

float label_height(const ai::DebugShape& label) {
    if (label.layer == layers::intent) return intent_text;
    return label.span.x > 0 ? ship_label_text : small_text;
}

}  // namespace

Colour overlay_colour(ai::Layer layer, ai::Tone tone) {
    const Colour colour = overlay_layer(layer).colour;
    return tone == ai::Tone::Alarm ? mix(colour, rgb(0xff8a3c), 0.8f) : colour;
}

void draw_debug_shapes(const Painter& painter, const Camera& camera, const Frame& frame,
                       float ui_scale, const RenderQuality& quality) {
    for (const ai::DebugShape& shape : frame.overlay) {
        if (shape.kind == Kind::Label) continue;
        const bool is_intent = shape.layer == layers::intent;
        const bool is_line =
            shape.kind == Kind::Line || shape.kind == Kind::Dashes || shape.kind == Kind::Arrow;
        const ai::Box extent = is_line ? ai::Box::around({}, shape.span, 12 * ui_scale)
                                       : ai::Box::around({}, {}, length(shape.span));
        // A collision shape would be hidden under the ship that it belongs to.
        Painter layered =
            shape.layer == layers::physics ? painter.on_layer(DrawLayer::Ships) : painter;
        if (!is_intent && !quality.smooth_debug_lines)
            layered.max_hairline_pixels = thin_line_pixels;
        const IntentStyle style{overlay_colour(shape.layer, shape.tone), ui_scale, camera.time,
                                quality.smooth_debug_lines};
        camera.for_each_image(drawn_anchor(camera, frame, shape), extent, [&](Vec2 at) {
            if (!is_intent || !draw_intent_shape(layered, shape, at, style))
                draw_shape(layered, shape, at, ui_scale);
        });
    }
}

std::vector<FieldLabel> overlay_labels(const Painter& ui, const Camera& camera, Vec2 shown,
                                       const Frame& frame, const Assets& assets) {
    // More labels would be unreadable, and placing them is quadratic. A fleet leaves less room.
    const std::size_t max_labels = frame.spectator_view ? 10 : 40;
    std::vector<const ai::DebugShape*> shapes;
    for (const ai::DebugShape& shape : frame.overlay) {
        if (shape.kind == Kind::Label && !is_match_note(shape) &&
            ai::Box{{}, shown}.holds(camera.to_screen(shape.at)))
            shapes.push_back(&shape);
    }
    std::ranges::stable_sort(shapes, {}, [](const ai::DebugShape* shape) {
        return std::tuple(shape->layer != layers::intent, shape->span.x <= 0, shape->layer);
    });
    shapes.resize(std::min(shapes.size(), max_labels));

    std::vector<FieldLabel> labels;
    std::map<LabelKey, int> counts;
    for (const ai::DebugShape* shape : shapes) {
        const ShipView* ship = subject_ship(frame, *shape);
        const bool is_at_ship = ship != nullptr && ship->motion.at == shape->at;
        const float height = label_height(*shape);
        labels.push_back(
            {.key = {shape->subject, shape->layer, counts[{shape->subject, shape->layer}]++},
             .anchor = camera.to_screen(drawn_anchor(camera, frame, *shape)),
             .radius = std::max(shape->span.x, is_at_ship ? drawn_radius(*ship, assets) : 0),
             .busy_side = intent_direction(frame, *shape),
             .text = ui.shorten(std::string_view(shape->text).substr(0, shape->text.find('\n')),
                                height, max_label_width),
             .height = height,
             .colour = overlay_colour(shape->layer, shape->tone) *
                       (shape->tone == ai::Tone::Faint ? 0.75f : 1)});
    }
    return labels;
}

}  // namespace toroids
