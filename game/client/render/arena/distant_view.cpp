#include "client/render/arena/distant_view.hpp"

#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float distant_rock_brightness = 0.35f;

}  // namespace

void draw_distant_dots(const Painter& painter, const Camera& camera, const Frame& frame) {
    constexpr float min_pixels = 3.2f;
    const ai::Box shown{{}, painter.size()};
    for (const auto& [place, facing, radius, colour] : frame.distant_dots) {
        const Vec2 at = camera.to_screen(place);
        if (!shown.holds(at)) continue;
        if (facing == Vec2{}) {
            const Colour dim = colour * distant_rock_brightness;
            std::array<ColouredVertex, 6> outline{};
            for (std::size_t i = 0; i < outline.size(); ++i)
                outline.at(i) = {
                    at + direction(degrees(radius + 60 * static_cast<float>(i))) * radius, dim};
            painter.fill(outline, 1);
            continue;
        }
        const Vec2 nose = facing * std::max(radius, min_pixels / painter.viewport.scale);
        const auto corner = [&](Vec2 local) {
            return ColouredVertex{at + along(nose, local), colour};
        };
        painter.on_layer(DrawLayer::Ships)
            .fill(std::array{corner({1, 0}), corner({-0.7f, 0.6f}), corner({-0.7f, -0.6f})}, 1);
    }
}

ai::Box draw_minimap(const Painter& ui, const Frame& frame, const std::string& zoom_key) {
    constexpr Vec2 max_size{400, 225};
    constexpr float inset = 28;
    constexpr float caption_height = 13.5f;
    const Vec2 arena = frame.space.size();
    const bool is_whole = frame.spectator_view->size.x >= 0.99f * arena.x;
    const std::string caption =
        is_whole ? zoom_key + ": go closer" : "Steer to look around. " + zoom_key + ": see it all";
    const float scale = is_whole ? 0 : Viewport::fit(arena, max_size).scale;
    const Vec2 size = arena * scale;
    const Vec2 corner{ui.size().x - inset - size.x, inset};
    const Vec2 foot = corner + size + Vec2{0, 10};
    ui.text(foot, caption, {caption_height, palette::dim_text, TextAlign::Right});
    const ai::Box covered{
        {std::min(corner.x, foot.x - ui.measure(caption, caption_height).x), corner.y},
        foot + Vec2{0, 1.5f * caption_height}};
    ui.box({covered.low.x - 6, foot.y - 6}, {foot.x - covered.low.x + 12, 2 * caption_height},
           palette::panel, 0.85f);

    if (is_whole) return covered;
    ui.box(corner, size, palette::panel, 0.92f);
    // Each ship is one triangle, large enough to be sure of covering a pixel.
    const float dot = std::max(2.8f, 2.2f / ui.viewport.scale);
    for (const ZoomedOutDot& distant_dot : frame.distant_dots) {
        if (distant_dot.facing == Vec2{}) continue;
        const Vec2 at =
            corner + frame.space.coordinates(distant_dot.at) * scale - Vec2{dot, dot} / 3;
        ui.fill(std::array{ColouredVertex{at, distant_dot.colour},
                           ColouredVertex{at + Vec2{dot, 0}, distant_dot.colour},
                           ColouredVertex{at + Vec2{0, dot}, distant_dot.colour}},
                1);
    }
    const auto outline = [&](Vec2 low, Vec2 high, const StrokeStyle& stroke) {
        ui.path({low, {high.x, low.y}, high, {low.x, high.y}}, stroke, true);
    };
    outline(corner, corner + size, {palette::dim_text * 0.6f, 1.6f});
    const Vec2 half = frame.spectator_view->size / 2;
    frame.space.for_each_visible_image(
        frame.spectator_view->centre, {-half, half}, [&](Vec2 centre) {
            const auto on_map = [&](Vec2 at) {
                return corner +
                       Vec2{std::clamp(at.x, 0.0f, arena.x), std::clamp(at.y, 0.0f, arena.y)} *
                           scale;
            };
            outline(on_map(centre - half), on_map(centre + half), {palette::white * 0.8f, 1.8f});
        });
    return covered;
}

}  // namespace toroids
