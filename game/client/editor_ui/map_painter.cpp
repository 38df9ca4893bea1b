#include "client/editor_ui/map_painter.hpp"

namespace toroids::editor {

using lab::to_imgui;

void MapPainter::line(std::span<const Vec2> points, Colour colour, float width) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const Vec2 point : points) list.PathLineTo(to_imgui(pixel(point)));
    list.PathStroke(shade(colour), 0, std::max(1.0f, width * lab::em() / 15));
}

void MapPainter::dashes(std::span<const Vec2> points, Colour colour, float width) const {
    constexpr float max_dashes = 400;  // in a stretch
    for (std::size_t i = 1; i < points.size(); ++i) {
        const auto [low, high] = ai::Box::around(pixel(points[i - 1]), pixel(points[i]), 2);
        if (!ImGui::IsRectVisible(to_imgui(low), to_imgui(high))) continue;
        const Vec2 span = points[i] - points[i - 1];
        const float count = std::clamp(std::round(length(span) / units(0.8f)), 1.0f, max_dashes);
        for (int dash = 0; dash < static_cast<int>(count); ++dash) {
            const Vec2 start = points[i - 1] + span * (static_cast<float>(dash) / count);
            line({start + span * (0.2f / count), start + span * (0.8f / count)}, colour, width);
        }
    }
}

void MapPainter::arrow(Vec2 from, Vec2 to, Colour colour) const {
    const Vec2 back = unit(from - to) * units(0.4f);
    line({from, to}, colour);
    line({to + back + right_of(back) * 0.6f, to, to + back - right_of(back) * 0.6f}, colour);
}

void MapPainter::thick_line(std::span<const Vec2> points, float radius, Colour colour) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float half = std::max(radius * camera.scale(), 0.5f);
    for (std::size_t i = 0; i < points.size(); ++i) {
        list.AddCircleFilled(to_imgui(pixel(points[i]) + Vec2{0.5f, 0.5f}), half, shade(colour));
        if (i > 0)
            list.AddLine(to_imgui(pixel(points[i - 1])), to_imgui(pixel(points[i])), shade(colour),
                         2 * half);
    }
}

void MapPainter::fill(std::span<const Vec2> points, Colour colour, float opacity) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (points.size() > 1 && points.front() == points.back()) points = points.subspan(1);
    for (const Vec2 point : points) list.PathLineTo(to_imgui(pixel(point)));
    list.PathFillConvex(shade(colour, opacity));
}

void MapPainter::box(ai::Box area, Colour colour, float opacity) const {
    const auto corner = [&](Vec2 at) {
        const Vec2 inside = camera.area.clamped(pixel(at));
        return ImVec2{std::round(inside.x), std::round(inside.y)};
    };
    ImGui::GetWindowDrawList()->AddRectFilled(corner(area.low), corner(area.high),
                                              shade(colour, opacity));
}

void MapPainter::label(Vec2 at, const std::string& text, Colour colour) const {
    lab::draw_text_at(pixel(at) - Vec2{lab::text_width(text) / 2, 0}, text,
                      mix(map_background, colour, brightness));
}

Polyline circle_points(Vec2 centre, float radius, int sides) {
    Polyline points;
    for (int i = 0; i <= sides; ++i)
        points.push_back(centre + direction(ai::full_turn * (static_cast<float>(i % sides) /
                                                             static_cast<float>(sides))) *
                                      radius);
    return points;
}

Polyline rock_points(Vec2 centre, float radius) {
    static constexpr std::array bumps{1.05f, 0.85f, 1.1f, 0.95f, 0.8f, 1.1f, 1.0f, 0.85f, 1.1f};
    Polyline points = circle_points({}, radius, bumps.size());
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = centre + points[i] * bumps.at(i % bumps.size());
    return points;
}

}  // namespace toroids::editor
