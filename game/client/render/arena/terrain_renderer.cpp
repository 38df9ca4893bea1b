#include "client/render/arena/terrain_renderer.hpp"

#include "client/render/arena/wall_renderer.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

float fractional_part(float value) { return value - std::floor(value); }

void draw_hulk(const Painter& painter, const StationHulk& hulk, Vec2 at, float time) {
    const auto ring = [&](float scale) { return transform_points(hulk.outline, at, {scale, 0}); };
    const Painter deck = painter.on_layer(DrawLayer::Backdrop);
    deck.fill(at, ring(1), rgb(0x060c14) + palette::wall * (hulk.solid ? 0.1f : 0.03f),
              hulk.solid ? 1 : 0.75f);
    if (!hulk.solid) {
        // Ships fly over a hulk that is not solid, so it must not look like an obstacle.
        deck.path(ring(0.8f), {palette::wall * 0.1f, 1.6f}, true);
        for (const Vec2 corner : hulk.outline)
            deck.path({at + corner * 0.8f, at + corner}, {palette::wall * 0.1f, 1.6f});
        return;
    }
    painter.fill(at, ring(1), rgb(0x081018) + palette::wall * 0.07f, 1);
    painter.fill(at, ring(0.55f), rgb(0x081018) + palette::wall * 0.15f, 1);
    painter.path(ring(0.55f), {palette::wall * 0.45f, 1.8f}, true);
    painter.path(ring(0.22f), {palette::wall * 0.3f, 1.6f}, true);
    for (const Vec2 corner : hulk.outline)
        painter.path({at + corner * 0.55f, at + corner * 0.86f}, {palette::wall * 0.3f, 1.6f});
    painter.circle(at, 2, {palette::danger * (fractional_part(time / 2.3f) < 0.15f ? 1 : 0.2f), 4});
}

void draw_gate(const Painter& painter, const ai::Gate& gate, Vec2 at, float time) {
    const float pulse = 0.75f + 0.25f * std::sin(time * 3);
    for (const float side : {1.0f, -1.0f}) {
        const Vec2 post = at + right_of(gate.axis) * (side * (gate.width / 2 + 11));
        painter.circle(post, 2.5f, {palette::gold * pulse, 5});
        painter.light(post, 52, palette::gold * (0.45f * pulse));
    }
}

// Draws chevrons that move with the current, and fade towards its sides and ends.
void draw_current(const Painter& painter, const ai::Current& current, float speed, Vec2 start,
                  float time) {
    constexpr float spacing = 74;
    constexpr float lane_width = 46;
    const float radius = current.bed.radius;
    const float whole = length(current.bed.line.span) + 2 * radius;
    const Vec2 course = current.course();
    const int lanes = std::max(1, static_cast<int>(2 * radius / lane_width));
    for (int lane = 0; lane < lanes; ++lane) {
        const float aside =
            radius * ((2 * static_cast<float>(lane) + 1) / static_cast<float>(lanes) - 1);
        const float phase =
            fractional_part(time * speed / (2 * spacing) + static_cast<float>(lane) / 2);
        for (int i = 0; (static_cast<float>(i) + phase) * spacing < whole; ++i) {
            const float flown = (static_cast<float>(i) + phase) * spacing;
            const float fade = std::min({1.0f, flown / radius, (whole - flown) / radius}) *
                               (1 - 0.6f * std::abs(aside) / radius);
            const Vec2 tip = start + along(course, {flown - radius, aside});
            painter.path({tip + along(course, {-13, -12}), tip, tip + along(course, {-13, 12})},
                         {palette::current * (0.62f * fade), 2.2f, 0.7f});
        }
    }
}

void draw_nebula(const Painter& painter, const ai::Cloud& cloud, std::size_t index, Vec2 at,
                 float time) {
    constexpr int puffs = 7;
    constexpr int wisps = 9;
    constexpr int rim_corners = 40;
    Random random{index + 1};
    painter.light(at, 1.25f * cloud.radius, palette::fog * 0.12f);
    for (int i = 0; i < puffs; ++i) {
        const Angle around = ai::full_turn * (static_cast<float>(i) / puffs) +
                             Angle{time * random.between(0.03f, 0.09f)};
        painter.light(at + direction(around) * (cloud.radius * random.between(0.5f, 0.65f)),
                      cloud.radius * random.between(0.5f, 0.65f),
                      mix(palette::fog, rgb(0x5050ff), random.between(0, 0.7f)) * 0.24f);
    }
    for (int i = 0; i < wisps; ++i) {
        const Angle from = random.angle() + Angle{time * random.between(0.04f, 0.14f)};
        painter.arc(at + direction(random.angle()) * (0.12f * cloud.radius),
                    cloud.radius * random.between(0.25f, 0.82f), from,
                    degrees(random.between(40, 100)), {palette::fog * 0.13f, 2.4f});
    }
    // A nebula affects play, so its rim and fill are drawn even with the glow off.
    Polyline rim;
    for (int i = 0; i < rim_corners; ++i) {
        const Angle around = ai::full_turn * (static_cast<float>(i) / rim_corners);
        const float ripple = std::sin(5 * around.radians + time * 0.5f) +
                             std::sin(8 * around.radians - time * 0.35f);
        rim.push_back(at + direction(around) * (cloud.radius * (1 + 0.016f * ripple)));
    }
    // The fill is a few broad wedges and their caps. Without a GPU a triangle costs as much as its
    // bounding box, so a thin wedge for each corner would cost three times as much.
    constexpr std::size_t wedge = 4;
    const auto corner = [&](std::size_t i) {
        return ColouredVertex{rim[i % rim.size()], palette::fog * 0.4f};
    };
    for (std::size_t i = 0; i < rim.size(); i += wedge) {
        painter.fill(
            std::array{ColouredVertex{at, palette::fog * 0.75f}, corner(i), corner(i + wedge)},
            0.26f);
        painter.fill(
            std::array{corner(i), corner(i + 1), corner(i + 2), corner(i + 3), corner(i + wedge)},
            0.26f);
    }
    painter.path(rim, {palette::fog * 0.3f, 2.2f, 1.2f}, true);
}

void draw_beacon(const Painter& painter, const std::string& name, Vec2 at, float time) {
    const float ping = fractional_part(time / 3 + static_cast<float>(name.size()) / 7);
    painter.path({at + Vec2{0, -8}, at + Vec2{6, 0}, at + Vec2{0, 8}, at + Vec2{-6, 0}},
                 {palette::dim_text * 0.7f, 1.8f}, true);
    painter.circle(at, 9 + 26 * ping, {palette::dim_text * (0.35f * (1 - ping)), 1.6f});
    painter.text(at + Vec2{0, 19}, name, {13.5f, palette::dim_text, TextAlign::Centre, 0.6f});
}

void draw_goal(const Painter& painter, const ai::Zone& goal,
               const std::optional<std::string>& locked, Vec2 at, float time) {
    const bool open = !locked;
    constexpr int arcs = 6;
    const Colour colour = open ? palette::exit : palette::dim_text * 0.6f;
    const Angle each = ai::full_turn / arcs;
    for (int i = 0; i < arcs; ++i)
        painter.arc(at, goal.radius, each * (static_cast<float>(i) + time * (open ? 0.7f : 0.1f)),
                    each * 0.7f, {colour, 3, open ? 1.5f : 0});
    // The label stands above the centre, where there may be a beacon.
    painter.text(at - Vec2{0, 38}, locked.value_or("EXIT"),
                 {open ? 18 : 13.5f, open ? colour : palette::dim_text, TextAlign::Centre});
    if (!open) return;
    const float inward = fractional_part(time * 0.8f);
    painter.circle(at, goal.radius * (1 - 0.55f * inward), {colour * (0.5f * (1 - inward)), 2});
    painter.light(at, 1.6f * goal.radius, colour * 0.3f);
}

}  // namespace

void draw_terrain(const Painter& painter, const Camera& camera, const Frame& frame,
                  const RenderQuality& quality) {
    if (!frame.level_map) return;
    const LevelMap& map = *frame.level_map;
    Painter floor = painter.on_layer(DrawLayer::Backdrop);
    if (!quality.smooth_details) floor.max_hairline_pixels = thin_line_pixels;
    const float time = camera.time;
    const auto each_image = [&](const ai::Wall& shape, auto draw) {
        camera.for_each_image(shape.line.start,
                              ai::Box::around({}, shape.line.span, shape.radius + wall_glow_margin),
                              draw);
    };
    for (std::size_t i = 0; i < map.nebulae.size(); ++i) {
        const ai::Cloud& cloud = map.nebulae[i];
        camera.for_each_image(cloud.centre, 1.3f * cloud.radius,
                              [&](Vec2 at) { draw_nebula(floor, cloud, i, at, time); });
    }
    for (const StationHulk& hulk : map.hulks) {
        const float reach = length(std::ranges::max(hulk.outline, {}, ai::length_squared));
        camera.for_each_image(hulk.centre, reach,
                              [&](Vec2 at) { draw_hulk(painter, hulk, at, time); });
    }
    for (std::size_t i = 0; i < map.current_speeds.size(); ++i) {
        const ai::Current& current = map.terrain().currents[i];
        each_image(current.bed,
                   [&](Vec2 at) { draw_current(floor, current, map.current_speeds[i], at, time); });
    }
    for (const ai::Segment& leg : frame.escort_route)
        each_image({leg},
                   [&](Vec2 at) { floor.dashes(at, at + leg.span, {palette::exit * 0.3f, 2}); });
    for (const ai::Segment& wire : frame.tripwires)
        each_image({wire}, [&](Vec2 at) {
            floor.dashes(at, at + wire.span,
                         {palette::danger * (0.62f + 0.16f * std::sin(time * 5)), 2.2f, 0.6f});
        });
    draw_walls(painter, camera, frame);
    for (const ai::Gate& gate : map.gates)
        camera.for_each_image(gate.centre, gate.width,
                              [&](Vec2 at) { draw_gate(painter, gate, at, time); });
    for (std::size_t i = 0; i < map.beacons.size(); ++i)
        camera.for_each_image(map.beacons[i], 180,
                              [&](Vec2 at) { draw_beacon(floor, map.sector_names[i], at, time); });
    if (map.goal)
        camera.for_each_image(map.goal->centre, 1.6f * map.goal->radius, [&](Vec2 at) {
            draw_goal(floor, *map.goal, frame.goal_locked_text, at, time);
        });
}

}  // namespace toroids
