#include "client/render/arena/wall_renderer.hpp"

#include "view/palette.hpp"

namespace toroids {
namespace {

Polyline capsule_outline(Vec2 start, const ai::Wall& wall) {
    constexpr int corners = 5;  // on each end
    const Vec2 course = unit(wall.line.span);
    Polyline outline;
    for (const float side : {1.0f, -1.0f}) {
        for (int i = 0; i < corners; ++i) {
            const Angle turn = degrees(-90 + 180 * static_cast<float>(i) / (corners - 1));
            outline.push_back(start + (side > 0 ? wall.line.span : Vec2{}) +
                              rotated(course, turn) * (side * wall.radius));
        }
    }
    return outline;
}

// Every edge is drawn under every fill, so where walls meet only the outline of the whole shows.
void draw_wall(const Painter& painter, const ai::Wall& wall, Vec2 start) {
    constexpr float rib_spacing = 26;
    const Polyline outline = capsule_outline(start, wall);
    painter.on_layer(DrawLayer::Backdrop).path(outline, {palette::wall, 5, 0.4f}, true);
    painter.fill(start + wall.line.span / 2, outline, rgb(0x081018) + palette::wall * 0.08f, 1);
    // The truss is one line that zigzags between the wall's two faces.
    const int ribs = static_cast<int>(length(wall.line.span) / std::max(rib_spacing, wall.radius));
    const Vec2 across = right_of(unit(wall.line.span)) * (0.62f * wall.radius);
    Polyline truss;
    for (int i = 0; i <= ribs && ribs > 1; ++i)
        truss.push_back(start +
                        wall.line.span * (static_cast<float>(i) / static_cast<float>(ribs)) +
                        (i % 2 == 0 ? across : -across));
    if (!truss.empty()) painter.path(truss, {palette::wall * 0.26f, 1.6f});
}

// Two striped leaves, which slide out of the walls on either side and meet in the middle.
void draw_door(const Painter& painter, const ai::Wall& wall, float closed, Vec2 start) {
    constexpr float stripe_spacing = 15;
    constexpr float seam = 2;
    const float leaf = closed * (length(wall.line.span) / 2 - seam);
    const Vec2 end = start + wall.line.span;
    if (closed < 1)
        painter.on_layer(DrawLayer::Backdrop).dashes(start, end, {palette::gold * 0.3f, 1.6f});
    if (closed == 0) return;
    for (const float side : {1.0f, -1.0f}) {
        const auto at = [&](float along_leaf, float across) {
            return (side > 0 ? start : end) +
                   along(unit(wall.line.span), {side * along_leaf, across * wall.radius});
        };
        const Polyline outline{at(0, -1), at(leaf, -1), at(leaf, 1), at(0, 1)};
        painter.fill(at(leaf / 2, 0), outline, rgb(0x100c04) + palette::gold * 0.1f, 1);
        for (int i = 1; static_cast<float>(i) * stripe_spacing < leaf; ++i) {
            const float from = leaf - static_cast<float>(i) * stripe_spacing;
            painter.path({at(from, -0.8f), at(from + 0.6f * stripe_spacing, 0.8f)},
                         {palette::gold * 0.55f, 3});
        }
        painter.path(outline, {palette::gold * 0.85f, 2.2f, 0.5f}, true);
    }
}

// A slab with bevelled corners, which gains cracks as it loses health.
void draw_panel(const Painter& painter, const WallPanel& panel, int health, std::size_t index,
                Vec2 start) {
    constexpr float cracks_when_broken = 7;
    constexpr float joint = 2;
    const auto& [line, radius] = panel.wall;
    const float whole = length(line.span);
    const auto at = [&](float along_panel, float across) {
        return start + along(unit(line.span), {along_panel, across * radius});
    };
    const float bevel = joint + std::min(radius / 2, whole / 4);
    const Polyline outline{at(joint, -0.5f),
                           at(bevel, -1),
                           at(whole - bevel, -1),
                           at(whole - joint, -0.5f),
                           at(whole - joint, 0.5f),
                           at(whole - bevel, 1),
                           at(bevel, 1),
                           at(joint, 0.5f)};
    const float damage =
        std::clamp(1 - static_cast<float>(health) / static_cast<float>(panel.health), 0.0f, 1.0f);
    const Colour colour = mix(palette::breakable_wall, palette::flame, damage);
    painter.fill(at(whole / 2, 0), outline, rgb(0x0c0806) + colour * (0.17f - 0.1f * damage), 1);
    painter.path(outline, {colour * 0.85f, 2.4f, 0.4f}, true);
    // Even a whole panel has two faint cracks, which show that it can be broken.
    Random random{index + 1};
    for (int i = 0; i < 2 + static_cast<int>(std::ceil(damage * cracks_when_broken)); ++i) {
        const float middle = whole * random.between(0.15f, 0.85f);
        Polyline crack;
        for (const float across : {-1.0f, -0.35f, 0.3f, 1.0f})
            crack.push_back(at(middle + whole * random.between(-0.05f, 0.05f), across));
        painter.path(crack, {colour * (i < 2 ? 0.4f : 0.95f), 1.7f});
    }
}

}  // namespace

void draw_walls(const Painter& painter, const Camera& camera, const Frame& frame) {
    const LevelMap& map = *frame.level_map;
    const auto each_image = [&](const ai::Wall& wall, auto draw) {
        camera.for_each_image(wall.line.start,
                              ai::Box::around({}, wall.line.span, wall.radius + wall_glow_margin),
                              draw);
    };
    for (std::size_t i = 0; i < frame.doors_closed.size(); ++i) {
        const ai::Wall& wall = map.doors.all()[i].wall;
        each_image(wall, [&](Vec2 at) { draw_door(painter, wall, frame.doors_closed[i], at); });
    }
    for (std::size_t i = 0; i < frame.panel_health.size(); ++i) {
        if (frame.panel_health[i] <= 0) continue;
        each_image(map.panels[i].wall, [&](Vec2 at) {
            draw_panel(painter, map.panels[i], frame.panel_health[i], i, at);
        });
    }
    for (const ai::Wall& wall : map.fixed_walls)
        each_image(wall, [&](Vec2 at) { draw_wall(painter, wall, at); });
}

}  // namespace toroids
