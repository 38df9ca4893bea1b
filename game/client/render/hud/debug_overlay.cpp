#include "client/render/hud/debug_overlay.hpp"

#include <sstream>

#include "view/overlays.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

using Kind = ai::DebugShape::Kind;

// At 1280 by 720, small_text is nine pixels tall: one for each row of the font's grid.
constexpr float small_text = 13.5f;
constexpr float heading_text = 18;

Colour colour_of(const ai::DebugShape& shape) {
    const Colour colour = overlay_layers.at(index_of(shape.layer)).colour;
    return shape.tone == ai::Tone::Alarm ? mix(colour, rgb(0xff8a3c), 0.8f) : colour;
}

// `ui_scale` is arena units per UI unit, so that lines look equally thick in any arena.
void draw_shape(const Painter& painter, const ai::DebugShape& shape, Vec2 at, float ui_scale) {
    constexpr std::array strengths{0.6f, 0.33f, 0.9f, 0.6f};  // by Tone
    const StrokeStyle stroke{colour_of(shape) * strengths.at(index_of(shape.tone)),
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

void draw_label(const Painter& painter, const ai::DebugShape& label, Vec2 anchor,
                LabelPlacer& placer) {
    const float ui_scale = placer.ui_scale();
    std::vector<std::string> lines;
    std::istringstream stream(label.text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    const float heading = (label.span.x > 0 ? heading_text : small_text) * ui_scale;
    const auto height_of = [&](std::size_t line) {
        return line == 0 ? heading : small_text * ui_scale;
    };

    const Vec2 pad = Vec2{7, 6} * ui_scale;
    constexpr float leading = 1.65f;
    Vec2 extent;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const Vec2 line = painter.measure(lines[i], height_of(i));
        extent = {std::max(extent.x, line.x),
                  extent.y + line.y * (i + 1 < lines.size() ? leading : 1.15f)};
    }
    const ai::Box box = placer.place(anchor, label.span.x, extent + pad * 2);

    const Colour colour = colour_of(label);
    painter.box(box.low, box.high - box.low, palette::panel, 0.72f);
    draw_leader_line(painter, anchor, label.span.x, box, {colour * 0.75f, 1.8f * ui_scale});
    Vec2 at = box.low + pad;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        painter.text(at, lines[i],
                     {height_of(i), i == 0 ? colour * (label.tone == ai::Tone::Faint ? 0.7f : 1)
                                           : rgb(0xa8b6dc)});
        at.y += painter.measure("", height_of(i)).y * leading;
    }
}

}  // namespace

void draw_debug_overlay(const Painter& painter, const Camera& camera, const Frame& frame,
                        LabelPlacer placer) {
    // More labels would be unreadable, and placing them is quadratic. A fleet leaves less room.
    const std::size_t max_labels = frame.spectator_view ? 10 : 60;
    const float ui_scale = placer.ui_scale();
    std::vector<const ai::DebugShape*> labels;
    for (const ai::DebugShape& shape : frame.overlay) {
        // Zoomed in, most of the arena is out of sight.
        const Vec2 beyond = camera.to_screen(shape.at) - painter.size();
        if (shape.kind == Kind::Label && beyond.x <= 1 && beyond.y <= 1) labels.push_back(&shape);
        const bool is_line =
            shape.kind == Kind::Line || shape.kind == Kind::Dashes || shape.kind == Kind::Arrow;
        const ai::Box extent = is_line ? ai::Box::around({}, shape.span, 12 * ui_scale)
                                       : ai::Box::around({}, {}, length(shape.span));
        camera.for_each_image(shape.at, extent,
                              [&](Vec2 at) { draw_shape(painter, shape, at, ui_scale); });
    }

    for (const ShipView& ship : frame.ships) {
        const Vec2 at = camera.to_screen(ship.motion.at);
        placer.keep_clear(ai::Box::around(at, at, 42));
    }
    // The radio's panel belongs to no ship, and is placed first so that it does not move.
    std::ranges::stable_sort(labels, {}, [](const ai::DebugShape* label) {
        return std::pair(label->layer != ai::Layer::Barks, label->layer);
    });
    labels.resize(std::min(labels.size(), max_labels));
    for (const ai::DebugShape* label : labels)
        draw_label(painter.on_layer(DrawLayer::Labels), *label, camera.to_screen(label->at),
                   placer);
}

}  // namespace toroids
