#include "client/render/hud/intent_renderer.hpp"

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

// The band is drawn in short pieces, because without a GPU a triangle costs as much as its bounding
// box.
void draw_intent_band(const Painter& painter, Vec2 from, Vec2 to, Colour colour,
                      const IntentStyle& style) {
    constexpr float opacity = 0.42f;
    constexpr float piece_length = 80;
    constexpr float max_pieces = 40;
    const int pieces = 1 + static_cast<int>(std::min(
                               max_pieces, length(to - from) / (piece_length * style.ui_scale)));
    Polyline line;
    for (int i = 0; i <= pieces; ++i)
        line.push_back(lerp(from, to, static_cast<float>(i) / static_cast<float>(pieces)));
    const float width = intent_shaft_width * style.ui_scale;
    if (style.is_smooth) {
        painter.path(line, {colour * opacity, width});
        return;
    }
    const Vec2 side = right_of(unit(to - from)) * (width / 2);
    for (std::size_t i = 1; i < line.size(); ++i) {
        painter.fill(std::array{ColouredVertex{line[i - 1] - side, colour},
                                ColouredVertex{line[i] - side, colour},
                                ColouredVertex{line[i] + side, colour},
                                ColouredVertex{line[i - 1] + side, colour}},
                     opacity);
    }
}

void draw_arrow_of_intent(const Painter& painter, Vec2 from, Vec2 span, Colour colour,
                          const IntentStyle& style) {
    const float ui_scale = style.ui_scale;
    const Vec2 course = unit(span);
    const float head = intent_head_length * ui_scale;
    const Vec2 tip = from + span;
    const Vec2 notch = tip - course * (0.72f * head);
    const Vec2 wing = right_of(course) * (intent_head_half_width * ui_scale);
    if (length(span) > head) draw_intent_band(painter, from, notch, colour, style);
    const std::array outline{tip, tip - course * head + wing, notch, tip - course * head - wing};
    painter.fill(lerp(tip, notch, 0.5f), outline, colour, 0.55f);
    painter.path(outline, {colour * 0.85f, 1.8f * ui_scale}, true);
}

}  // namespace

bool draw_intent_shape(const Painter& painter, const ai::DebugShape& shape, Vec2 at,
                       const IntentStyle& style) {
    using ShapeKind = ai::DebugShape::Kind;
    const Colour colour = style.colour * intent_strength(shape.tone);
    // The marks on a ship that is about to attack breathe slowly.
    const StrokeStyle alarm{colour * (0.8f + 0.2f * std::sin(style.time * 7)),
                            2.6f * style.ui_scale};
    if (shape.kind == ShapeKind::Arrow) {
        draw_arrow_of_intent(painter, at, shape.span, colour, style);
    } else if (shape.kind == ShapeKind::Line && shape.tone != ai::Tone::Faint) {
        draw_intent_band(painter, at, at + shape.span, colour, style);
    } else if (shape.kind == ShapeKind::Circle && shape.tone == ai::Tone::Alarm) {
        painter.circle(at, shape.span.x, alarm);
    } else if (shape.kind == ShapeKind::Arc && shape.tone == ai::Tone::Alarm) {
        painter.arc(at, length(shape.span), angle_of(shape.span) - shape.half_angle,
                    shape.half_angle * 2, {alarm.colour, 1.7f * alarm.width});
    } else {
        return false;
    }
    return true;
}

}  // namespace toroids
