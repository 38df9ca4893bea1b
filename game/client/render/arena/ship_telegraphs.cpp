#include "client/render/arena/ship_telegraphs.hpp"

#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float throw_lane_length = 300;
constexpr float call_ring_reach = 110;

void draw_chevron(const Painter& painter, Vec2 at, Vec2 heading, float width,
                  const StrokeStyle& stroke) {
    const Vec2 back = heading * (-0.5f * width);
    painter.path({at + back + right_of(heading) * width, at, at + back - right_of(heading) * width},
                 stroke);
}

// Draws chevrons along the path that a ramming ship or a thrown rock is about to take.
void draw_lane(const Painter& painter, Vec2 from, Vec2 span, float width, float progress,
               Colour colour) {
    constexpr int count = 5;
    for (int i = 1; i <= count; ++i) {
        const float share = static_cast<float>(i) / count;
        draw_chevron(painter, from + span * share, unit(span), width,
                     {colour * (share <= progress + 0.2f ? 0.95f : 0.3f), 3, 1.2f});
    }
}

// Draws two strands that twist towards the target, and a progress ring round the target.
void draw_beam(const Painter& painter, Vec2 from, const GadgetView& gadget, Colour colour,
               float time) {
    constexpr int points = 24;
    const Vec2 span =
        unit(gadget.reach) * std::max(0.0f, length(gadget.reach) - 0.8f * gadget.radius);
    for (const float side : {-7.0f, 7.0f}) {
        Polyline strand;
        for (int i = 0; i <= points; ++i) {
            const float share = static_cast<float>(i) / points;
            const float swing = std::sin(share * length(span) / 16 - time * 16) *
                                std::sin(share * ai::half_turn.radians);
            strand.push_back(from + span * share + right_of(unit(span)) * (side * swing));
        }
        painter.path(strand, {colour * (0.4f + 0.6f * gadget.progress), 1.8f, 1.4f});
    }
    painter.arc(from + gadget.reach, gadget.radius + 9, degrees(-90),
                ai::full_turn * gadget.progress, {colour, 2.4f, 1.2f});
}

void draw_gadget(const Painter& painter, Vec2 at, const ShipView& ship, float radius, float time) {
    const GadgetView& gadget = *ship.gadget;
    const Vec2 target = at + gadget.reach;
    const GadgetDef& def = gadget_def(gadget.gadget);
    switch (def.telegraph) {
        case GadgetTelegraph::Lane:
            draw_lane(painter, at + unit(gadget.reach) * radius, gadget.reach, 0.6f * radius,
                      gadget.progress, palette::danger);
            break;
        case GadgetTelegraph::Pulse:
            painter.circle(at, radius * (1.5f - 0.5f * gadget.progress),
                           {ship.colour * gadget.progress, 2.4f, 1.5f});
            break;
        case GadgetTelegraph::Drop:
            painter.dashes(at, target, {ship.colour * (0.3f + 0.5f * gadget.progress), 2, 1});
            painter.circle(target, gadget.radius + 12 + 26 * (1 - gadget.progress),
                           {ship.colour * gadget.progress, 2, 1});
            break;
        case GadgetTelegraph::Throw:
            draw_beam(painter, at, gadget, ship.colour, time);
            draw_lane(painter, target + gadget.throw_direction * gadget.radius,
                      gadget.throw_direction * throw_lane_length, 0.6f * gadget.radius,
                      gadget.progress, ship.colour);
            break;
        case GadgetTelegraph::Beam: draw_beam(painter, at, gadget, def.beam_colour, time); break;
    }
}

// Draws an aerial. During a call it emits rings, and a circle closes to show the time left.
void draw_relay(const Painter& painter, Vec2 at, const ShipView& ship, float radius, float time) {
    const Vec2 tip = at - Vec2{0, radius + 20};
    const StrokeStyle stroke{palette::relay, 2.2f, 1.2f};
    painter.path({tip + Vec2{0, 15}, tip}, stroke);
    for (const float reach : {6.0f, 12.0f})
        painter.arc(tip, reach, degrees(-140), degrees(100), stroke);
    if (!ship.relay_call_progress) return;
    painter.arc(at, radius + 14, degrees(-90), ai::full_turn * *ship.relay_call_progress,
                {palette::relay, 3.4f, 1.6f});
    for (const float lag : {0.0f, 0.5f}) {
        const float spread = std::fmod(1.1f * time + lag, 1.0f);
        painter.circle(at, radius + 16 + call_ring_reach * spread,
                       {palette::relay * (0.6f * (1 - spread)), 2});
    }
}

// Draws an arc on the side away from the ship that is being covered, and a tether between the two.
void draw_cover_link(const Painter& painter, Vec2 at, const ShipView& ship, float radius) {
    const Vec2 towards_ally = unit(*ship.cover_offset, {1, 0});
    painter.arc(at, radius + 12, angle_of(-towards_ally) - degrees(55), degrees(110),
                {ship.colour, 3, 1.4f});
    if (length(*ship.cover_offset) > 2 * radius)
        painter.dashes(at + towards_ally * radius, at + *ship.cover_offset - towards_ally * radius,
                       {ship.colour * 0.55f, 2});
}

// Draws spikes all round the ship.
void draw_avenging_spikes(const Painter& painter, Vec2 at, float radius, float time) {
    constexpr int spikes = 10;
    for (int i = 0; i < spikes; ++i) {
        const auto n = static_cast<float>(i);
        const Vec2 out = direction(ai::full_turn * (n / spikes));
        painter.path(
            {at + out * (radius + 7), at + out * (radius + 17 + 6 * std::sin(19 * time + 4 * n))},
            {palette::danger, 2.2f, 1.3f});
    }
}

// Draws a diamond of gold corners round a ship that the level's objective is to destroy.
void draw_objective_marker(const Painter& painter, Vec2 at, float radius, float time) {
    const float out = radius + 24 + 3 * std::sin(time * 4);
    for (const Vec2 outwards : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}})
        draw_chevron(painter, at + outwards * out, -outwards, 9, {palette::gold, 2.4f, 1});
}

// Draws static above a ship whose radio is jammed.
void draw_jammed_static(const Painter& painter, Vec2 at, float radius, float time) {
    Random random{static_cast<std::uint64_t>(time * 14)};
    Polyline line;
    for (int i = -4; i <= 4; ++i)
        line.push_back(at + Vec2{6 * static_cast<float>(i), random.between(-8, 8) - radius - 18});
    painter.path(line, {palette::relay, 2, 1});
}

// Shows a player where their gun points, whether a shot is charged, and which ship is theirs.
void draw_player_indicators(const Painter& painter, Vec2 at, const ShipView& ship, float radius) {
    const Vec2 gun = direction(ship.aim.value_or(ship.motion.angle));
    if (ship.aim) {
        painter.path({at, at + gun * (radius + 4)}, {palette::white, 3, 1});
        draw_chevron(painter, at + gun * (radius + 34), gun, 7, {ship.colour * 0.7f, 2});
    }
    if (ship.charged) painter.circle(at + gun * (radius + 6), 4, {palette::gold, 5, 4});
    if (ship.player_number > 0)
        painter.text(at + Vec2{0, radius + 14}, std::to_string(ship.player_number),
                     {15, ship.colour, TextAlign::Centre});
}

void draw_jammer_range(const Painter& painter, Vec2 at, float radius, float time) {
    constexpr int arcs = 24;
    const Angle each = ai::full_turn / arcs;
    for (int i = 0; i < arcs; ++i)
        painter.arc(at, radius, each * (static_cast<float>(i) + time / 3), each / 5,
                    {palette::relay * 0.3f, 2});
}

}  // namespace

void draw_telegraphs(const Painter& painter, const Camera& camera, const ShipView& ship,
                     const ShipType& type) {
    const Point place = camera.interpolated_position(ship.motion);
    const float radius = type.hull.shape.radius;
    camera.for_each_image(place, radius + call_ring_reach + ship.jammer_radius, [&](Vec2 at) {
        if (ship.is_objective_target) draw_objective_marker(painter, at, radius, camera.time);
        if (ship.jammed) draw_jammed_static(painter, at, radius, camera.time);
        if (ship.is_player) draw_player_indicators(painter, at, ship, radius);
        if (ship.jammer_radius > 0)
            draw_jammer_range(painter.on_layer(DrawLayer::Backdrop), at, ship.jammer_radius,
                              camera.time);
    });
    if (const auto& line = ship.laser) {
        const Colour colour = ship.shot_colour;
        camera.for_each_image(place, ai::Box::around({}, *line, radius), [&](Vec2 at) {
            painter.path(
                {at + unit(*line) * radius, at + *line},
                {colour * (0.25f + 0.7f * ship.wind_up), 1.4f + ship.wind_up, 2 * ship.wind_up});
        });
    }
    if (ship.relay || ship.cover_offset || ship.avenging) {
        const ai::Box extent =
            ai::Box::around({}, ship.cover_offset.value_or(Vec2{}), radius + 20 + call_ring_reach);
        camera.for_each_image(place, extent, [&](Vec2 at) {
            if (ship.relay) draw_relay(painter, at, ship, radius, camera.time);
            if (ship.cover_offset) draw_cover_link(painter, at, ship, radius);
            if (ship.avenging) draw_avenging_spikes(painter, at, radius, camera.time);
        });
    }
    if (const auto& gadget = ship.gadget) {
        const float spread = 2 * radius + gadget->radius + throw_lane_length;
        camera.for_each_image(place, ai::Box::around({}, gadget->reach, spread), [&](Vec2 at) {
            draw_gadget(painter, at, ship, radius, camera.time);
        });
    }
}

}  // namespace toroids
