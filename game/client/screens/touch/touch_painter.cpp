// The controls are outlines on the HUD's layer, which is under the ships and their shots.
#include "client/screens/touch/touch_painter.hpp"

#include "client/render/painter.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

// Lengths here are in the layout's points.
constexpr float touch_label_height = 9;

void draw_touch_label(const Painter& painter, Vec2 centre, std::string_view label, Colour colour,
                      float opacity) {
    painter.text(centre - Vec2{0, touch_label_height / 2}, label,
                 {touch_label_height, colour, TextAlign::Centre, opacity});
}

void draw_command_button(const Painter& painter, const TouchButton& button, bool is_pressed) {
    constexpr float cut = 8;
    const auto [low, high] = painter.viewport.to_units(button.box);
    const Colour colour =
        is_pressed ? palette::white : button.lit_colour.value_or(palette::dim_text);
    painter.path({low + Vec2{cut, 0}, Vec2{high.x, low.y}, high - Vec2{0, cut}, high - Vec2{cut, 0},
                  Vec2{low.x, high.y}, low + Vec2{0, cut}},
                 {colour * (is_pressed ? 0.9f : 0.45f), 1.3f}, true);
    draw_touch_label(painter, lerp(low, high, 0.5f), button.label, colour, 1);
}

// The rim is the control's gauge. It has the control's colour only while the control is ready.
void draw_ship_button(const Painter& painter, const TouchButton& button, bool is_pressed) {
    const auto [low, high] = painter.viewport.to_units(button.box);
    const Vec2 centre = lerp(low, high, 0.5f);
    const float radius = (high.x - low.x) / 2;
    const Colour colour = button.lit_colour.value_or(palette::dim_text * 0.7f);
    painter.circle(centre, radius, {palette::dim_text * 0.22f, 1});
    if (button.charge > 0)
        painter.arc(centre, radius, degrees(-90), ai::full_turn * button.charge,
                    {colour * (is_pressed ? 0.9f : 0.4f), is_pressed ? 3 : 1.8f});
    draw_touch_label(painter, centre, button.label, colour, is_pressed ? 1 : 0.8f);
}

void draw_stick_rim(const Painter& painter, Vec2 centre, float radius, Colour colour) {
    for (const float quarter : {0.0f, 90.0f, 180.0f, 270.0f}) {
        const Vec2 outwards = direction(degrees(quarter));
        const Vec2 tip = centre + outwards * (radius + 2);
        painter.arc(centre, radius, degrees(quarter + 14), degrees(62), {colour, 1.3f});
        painter.path({tip + along(outwards, {-5, -5}), tip, tip + along(outwards, {-5, 5})},
                     {colour, 1.3f});
    }
}

void draw_sticks(const Painter& painter, const TouchLayout& layout, const TouchState& state) {
    constexpr std::array labels{"FLY", "FIRE"};
    const float radius = layout.stick_radius() / layout.point;
    for (std::size_t side = 0; side < labels.size(); ++side) {
        if (const auto& stick = state.sticks.at(side)) {
            draw_stick_rim(painter, stick->centre / layout.point, radius, palette::text * 0.3f);
            painter.circle(stick->thumb / layout.point, 0.42f * radius,
                           {palette::text * 0.42f, 1.6f});
        } else if (layout.stick_marks) {
            const Vec2 centre = layout.stick_marks->at(side) / layout.point;
            draw_stick_rim(painter, centre, radius, palette::dim_text * 0.3f);
            draw_touch_label(painter, centre, labels.at(side), palette::dim_text, 0.6f);
        }
    }
}

}  // namespace

void draw_touch_controls(Canvas& canvas, const TouchLayout& layout, const TouchState& state) {
    const Painter painter{
        &canvas, {.scale = layout.point, .units = layout.pixels / layout.point}, DrawLayer::Hud};
    if (layout.has_sticks) draw_sticks(painter, layout, state);
    for (const TouchButton& button : layout.buttons) {
        const bool is_pressed = state.pressed_labels.contains(button.label);
        if (std::holds_alternative<ShipControl>(button.action)) {
            draw_ship_button(painter, button, is_pressed);
        } else {
            draw_command_button(painter, button, is_pressed);
        }
    }
}

}  // namespace toroids
