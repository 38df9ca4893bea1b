// Draws the logo and the icon.
#include "client/screens/menu/logo.hpp"

#include "view/palette.hpp"

namespace toroids {
namespace {

// Draws a wireframe torus that turns about its own axis. Nearer wires are brighter.
void draw_torus(const Painter& ui, Vec2 centre, float time) {
    constexpr float major = 92;
    constexpr float minor = 36;
    const Vec2 tilt = direction(degrees(38 + 10 * std::sin(time * 0.5f)));
    const auto serializer = [&](Angle round, Angle tube) {
        const Vec2 section = direction(tube) * minor;
        const Vec2 plan = direction(round) * (major + section.x);
        const float depth = (plan.y * tilt.y + section.y * tilt.x) / (major + minor);
        const Vec2 flat{plan.x, plan.y * tilt.x - section.y * tilt.y};
        return ColouredVertex{
            centre + rotated(flat, degrees(-18)),
            mix(rgb(0x8a5cff), palette::accent, 0.5f + 0.5f * depth) * (0.5f + 0.55f * depth)};
    };
    const auto loop = [&](int sides, auto point_at) {
        std::vector<ColouredVertex> vertices;
        for (int i = 0; i <= sides; ++i)
            vertices.push_back(
                point_at(ai::full_turn * (static_cast<float>(i) / static_cast<float>(sides))));
        ui.gradient(vertices, 1.9f, 0.55f);
    };
    for (int i = 0; i < 18; ++i)
        loop(12, [&](Angle tube) {
            return serializer(degrees(20 * static_cast<float>(i) + 14 * time), tube);
        });
    for (int i = 0; i < 6; ++i)
        loop(30, [&](Angle round) {
            return serializer(round, degrees(60 * static_cast<float>(i) + 22 * time));
        });
}

}  // namespace

RgbImage draw_icon(const Font& font) {
    constexpr int pixels = 64;
    constexpr Vec2 units{280, 280};
    return render_offscreen(pixels, pixels, font, [&](Canvas& canvas) {
        const Painter painter{&canvas, Viewport::fit(units, canvas.pixels()), DrawLayer::Interface};
        canvas.begin(painter.viewport, {}, quality_levels.back());
        painter.box({}, units, palette::panel, 1);
        draw_torus(painter, units / 2, 0);
    });
}

void draw_logo(const Painter& ui, float top, float time) {
    // The torus takes the place of the first O.
    constexpr float height = 140;
    constexpr float gap = 290;
    const TextStyle style{height, mix(palette::accent, palette::white, 0.35f)};
    const float first = ui.measure("T", height).x;
    const float left = (ui.size().x - first - gap - ui.measure("ROIDS", height).x) / 2;
    ui.text({left, top}, "T", style);
    draw_torus(ui, {left + first + gap / 2 - 14, top + height / 2}, time);
    ui.text({left + first + gap, top}, "ROIDS", style);
}

}  // namespace toroids
