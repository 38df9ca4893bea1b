#include "client/render/hud/intent_shapes.hpp"

namespace toroids {
namespace {

// These lengths are in UI units.
constexpr float intent_head_length = 22;
constexpr float intent_head_half_width = 11;
constexpr float intent_shaft_width = 6;

float intent_strength(ai::Tone tone) {
    constexpr std::array strengths{0.8f, 0.5f, 1.0f, 1.0f};  // by Tone
    return strengths.at(index_of(tone));
}

void draw_intent_arrow(const Painter& painter, const ai::DebugShape& shape, Vec2 at,
                       const IntentStyle& style) {
    const Vec2 course = unit(shape.span);
    const float room = length(shape.span) - style.start_gap;
    const float head = intent_head_length * style.ui_scale;
    // An arrow fades out as its ship arrives.
    const Colour colour =
        style.colour * (intent_strength(shape.tone) * std::min(1.0f, room / head - 0.5f));
    if (room < head / 2) return;
    const Vec2 tip = at + shape.span;
    const Vec2 notch = tip - course * (0.72f * head);
    const Vec2 wing = right_of(course) * (intent_head_half_width * style.ui_scale);
    if (room > head)
        painter.gradient(std::array{ColouredVertex{at + course * style.start_gap, colour * 0.16f},
                                    ColouredVertex{notch, colour * 0.3f}},
                         intent_shaft_width * style.ui_scale, 0);
    const std::array outline{tip, tip - course * head + wing, notch, tip - course * head - wing};
    painter.fill(lerp(tip, notch, 0.5f), outline, colour, 0.3f);
    painter.path(outline, {colour * 0.55f, 1.8f * style.ui_scale}, true);
}

// The ring round a ship that is about to attack breathes slowly, and has four ticks like a sight.
void draw_attack_ring(const Painter& painter, Vec2 at, float radius, const IntentStyle& style) {
    const StrokeStyle stroke{style.colour * (0.75f + 0.2f * std::sin(style.time * 7)),
                             2.6f * style.ui_scale};
    painter.circle(at, radius, stroke);
    for (const Vec2 corner : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}})
        painter.path(
            {at + unit(corner) * radius, at + unit(corner) * (radius + 9 * style.ui_scale)},
            stroke);
}

}  // namespace

bool draw_intent_shape(const Painter& painter, const ai::DebugShape& shape, Vec2 at,
                       const IntentStyle& style) {
    using ShapeKind = ai::DebugShape::Kind;
    if (shape.kind == ShapeKind::Arrow) {
        draw_intent_arrow(painter, shape, at, style);
    } else if (shape.kind == ShapeKind::Line) {
        painter.path({at + limited(shape.span, style.start_gap), at + shape.span},
                     {style.colour * (0.24f * intent_strength(shape.tone)),
                      intent_shaft_width * style.ui_scale});
    } else if (shape.kind == ShapeKind::Circle && shape.tone == ai::Tone::Alarm) {
        draw_attack_ring(painter, at, shape.span.x, style);
    } else {
        return false;
    }
    return true;
}

}  // namespace toroids
