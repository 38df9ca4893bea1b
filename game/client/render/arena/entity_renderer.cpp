#include "client/render/arena/entity_renderer.hpp"

#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float call_out_start_gap = 50;

constexpr float glow_margin = 24;

Polyline regular_polygon(int corners, float radius) {
    Polyline line;
    for (int i = 0; i < corners; ++i)
        line.push_back(
            direction(ai::full_turn * (static_cast<float>(i) / static_cast<float>(corners))) *
            radius);
    return line;
}

// A rock looks like a cut gem: a raised inner ring, joined to the outline by facets that are shaded
// by a fixed light.
void draw_rock(const Painter& painter, const RockView& rock, Vec2 at, Vec2 forward) {
    constexpr Vec2 towards_light{-0.6f, -0.8f};
    const Colour colour = rock.colour;
    if (rock.shoved) {
        painter.light(at, 2.5f * rock.radius, colour * 0.6f);
        const Vec2 side = right_of(unit(rock.motion.velocity)) * rock.radius;
        for (const float across : {-0.8f, 0.0f, 0.8f})
            painter.streak(at + side * across - rock.motion.velocity * 0.4f, at + side * across,
                           {colour * 0.8f, 3, 1.5f});
    }
    const Polyline rim = rock.outline.empty()
                             ? transform_points(regular_polygon(24, rock.radius), at, forward)
                             : transform_points(rock.outline, at, forward);
    Random random{rock.id};
    const Vec2 summit = at + along(forward, direction(random.angle())) * (0.14f * rock.radius);
    Polyline ridge;
    for (std::size_t i = 0; i < rim.size(); i += 2)
        ridge.push_back(lerp(summit, rim[i], random.between(0.4f, 0.62f)));

    const auto facet = [&](Vec2 a, Vec2 b, Vec2 c) {
        const float lit =
            dot(unit((a + b + c) / 3 - summit), towards_light) + random.between(-0.3f, 0.3f);
        const Colour shade = rgb(0x060614) + colour * (0.1f + 0.085f * std::max(-1.0f, lit));
        painter.fill(std::array{ColouredVertex{a, shade}, ColouredVertex{b, shade},
                                ColouredVertex{c, shade}},
                     1);
    };
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const std::size_t next = (i + 1) % rim.size();
        facet(rim[i], rim[next], ridge[i / 2]);
        if (next / 2 != i / 2) facet(rim[next], ridge[next / 2], ridge[i / 2]);
    }
    painter.fill(summit, ridge, rgb(0x060614) + colour * 0.12f, 1);
    if (rock.size > 1) {
        const StrokeStyle crease{colour * 0.17f, 1.6f};
        painter.path(ridge, crease, true);
        for (std::size_t i = 0; i < ridge.size(); ++i) painter.path({ridge[i], rim[2 * i]}, crease);
    }
    // The rim is above the HUD, so that no panel hides a rock.
    painter.on_layer(DrawLayer::Ships).path(rim, {colour, 2.5f, 1.25f}, true);
}

void draw_shot(const Painter& painter, const ShotView& shot, Vec2 at) {
    const Vec2 course = unit(shot.motion.velocity, {1, 0});
    if (shot.hostile) {
        // Hostile shots are round and thick, so that they never look like the player's own.
        painter.streak(at - course * trail_length(shot), at, {shot.colour, 6, 2.5f});
        painter.circle(at, 3, {mix(shot.colour, palette::white, 0.55f), 5.5f, 2});
        painter.light(at, 36, shot.colour * 0.7f);
    } else {
        painter.streak(at - course * trail_length(shot), at + course * 4,
                       {shot.colour, (shot.piercing ? 5.5f : 4) + (shot.heavy ? 3.0f : 0.0f), 3});
        painter.streak(at - course * 14, at + course * 4, {palette::white, 2.5f});
    }
}

void draw_pickup(const Painter& painter, const PickupView& pickup, const Icon& icon, Vec2 at,
                 float time) {
    Painter lit = painter;
    if (pickup.fading && std::fmod(time * 5, 1.0f) < 0.4f) lit.brightness *= 0.3f;
    const Polyline frame =
        transform_points(regular_polygon(6, pickup.radius), at, direction(Angle{time * 0.9f}));
    lit.light(at, 3 * pickup.radius, icon.colour * (0.3f + 0.12f * std::sin(time * 5)));
    lit.fill(at, frame, icon.colour * 0.1f, 0.9f);
    lit.path(frame, {icon.colour * 0.75f, 2, 1}, true);
    draw_icon(lit, icon, at, pickup.radius / 24);
}

// Draws a spiked ball, inside a ring that shows its trigger radius.
void draw_mine(const Painter& painter, const MineView& mine, Vec2 at, float time) {
    constexpr int spikes = 6;
    const bool is_lit =
        mine.armed >= 1 && std::fmod(time * (mine.fading ? 6.0f : 1.6f), 1.0f) < 0.5f;
    const Angle turn{time * 0.8f + 9 * mine.armed};
    const Polyline client =
        transform_points(regular_polygon(spikes, 0.62f * mine.radius), at, direction(turn));
    painter.fill(at, client, mine.colour * 0.2f, 0.95f);
    painter.path(client, {mine.colour, 2.2f, 1.2f}, true);
    for (const Vec2 corner : client)
        painter.path({corner, lerp(at, corner, 1.75f)}, {mine.colour, 2.2f, 1});
    if (!mine.hostile) return;
    painter.circle(at, 1.5f, {is_lit ? palette::white : palette::danger, 4, is_lit ? 4.0f : 0});
    if (is_lit) painter.light(at, mine.trigger_radius, palette::danger * 0.45f);
    for (int i = 0; i < 2 * spikes; ++i)
        painter.arc(at, mine.trigger_radius * mine.armed,
                    degrees(30 * static_cast<float>(i)) - turn / 4, degrees(12),
                    {palette::danger * (0.45f * mine.armed), 1.6f});
}

void draw_call_out(const Painter& painter, const CallOutView& call, Vec2 at) {
    const float reach = call.radius + 10 + call_out_start_gap * (1 - call.closing_progress);
    for (const Vec2 corner : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
        const Vec2 tip = at + corner * reach;
        painter.path({tip - Vec2{13 * corner.x, 0}, tip, tip - Vec2{0, 13 * corner.y}},
                     {palette::ally, 2.4f, 1.2f});
    }
}

void draw_warning_mark(const Painter& painter, const WarningMarkView& mark, Vec2 at, float time) {
    const StrokeStyle stroke{mark.colour * (0.35f + 0.65f * mark.progress), 2.2f, 1};
    const int arcs = mark.is_bomb ? 16 : 4;
    const float radius = mark.is_bomb
                             ? mark.radius
                             : mark.radius + 8 + 36 * (1 - mark.progress) * (1 - mark.progress);
    const Angle each = ai::full_turn / static_cast<float>(arcs);
    for (int i = 0; i < arcs; ++i)
        painter.arc(at, radius, each * (static_cast<float>(i) + time * 1.6f), each / 2, stroke);
    painter.circle(at, mark.radius * mark.progress, {mark.colour * 0.35f, 1.8f, 0.5f});
    painter.light(at, mark.is_bomb ? 90 : radius, mark.colour * (0.5f * mark.progress));
}

}  // namespace

float trail_length(const ShotView& shot) {
    if (shot.hostile) return 34;
    return shot.piercing ? 80 : 42;
}

void draw_icon(const Painter& painter, const Icon& icon, Vec2 at, float scale) {
    for (const Polyline& line : icon.lines)
        painter.path(transform_points(line, at, {scale, 0}),
                     {mix(icon.colour, palette::white, 0.25f), 2.2f});
}

void draw_entities(const Painter& painter, const Camera& camera, const Frame& frame,
                   const ArtDefs& art) {
    const Painter above = painter.on_layer(DrawLayer::Ships);
    for (const BreadcrumbView& crumb : frame.crumbs) {
        camera.for_each_image(crumb.at, glow_margin, [&](Vec2 at) {
            painter.circle(at, 1.5f + 3 * (1 - crumb.freshness),
                           {palette::flame * (0.7f * crumb.freshness), 2.2f});
        });
    }
    for (const WarningMarkView& mark : frame.marks) {
        camera.for_each_image(mark.at, mark.radius + 2 * glow_margin,
                              [&](Vec2 at) { draw_warning_mark(painter, mark, at, camera.time); });
    }
    for (const MineView& mine : frame.mines) {
        camera.for_each_image(mine.at, mine.trigger_radius + glow_margin,
                              [&](Vec2 at) { draw_mine(above, mine, at, camera.time); });
    }
    for (const RockView& rock : frame.rocks) {
        camera.for_each_image(
            camera.interpolated_position(rock.motion),
            rock.radius + glow_margin + (rock.shoved ? 160.0f : 0.0f), [&](Vec2 at) {
                draw_rock(painter, rock, at, camera.interpolated_facing(rock.motion));
            });
    }
    if (const auto& call = frame.call_out) {
        camera.for_each_image(camera.interpolated_position(call->motion),
                              call->radius + call_out_start_gap + glow_margin,
                              [&](Vec2 at) { draw_call_out(above, *call, at); });
    }
    for (const PickupView& pickup : frame.pickups) {
        camera.for_each_image(
            camera.interpolated_position(pickup.motion), 3 * pickup.radius, [&](Vec2 at) {
                draw_pickup(above, pickup, art.pickups.at(index_of(pickup.item)), at, camera.time);
            });
    }
    for (const ShotView& shot : frame.shots) {
        camera.for_each_image(camera.interpolated_position(shot.motion), 80 + glow_margin,
                              [&](Vec2 at) { draw_shot(above, shot, at); });
    }
}

}  // namespace toroids
