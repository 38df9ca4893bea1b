#include "client/render/arena/ship_renderer.hpp"

#include "client/render/arena/ship_telegraphs.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float wing_easing = 0.18f;  // the fraction of the remaining angle covered per tick
constexpr float ship_effect_reach = 130;
constexpr float gauge_gap = 20;  // between a player's hull and the gauges beside it

Polyline mirrored(Polyline line) {
    for (Vec2& point : line) point.y = -point.y;
    return line;
}

// `forward` sets the heading and the scale.
void draw_art_at_rest(const Painter& painter, const ShipArt& art, Vec2 at, Vec2 forward,
                      std::optional<Colour> silhouette) {
    const Colour colour = silhouette.value_or(art.colour);
    const float glow = silhouette ? 0.0f : 1.0f;
    const float width = std::clamp(1.2f + 0.5f * length(forward), 1.8f, 3.4f);
    const Polyline body = transform_points(art.body, at, forward);
    painter.fill(at, body, colour * 0.2f, 0.92f);
    painter.path(body, {mix(colour, palette::white, 0.2f * glow), width, glow}, true);
    for (const Polyline& side : {art.wing, mirrored(art.wing)}) {
        if (side.empty()) break;
        const Polyline outline = transform_points(side, at, forward);
        painter.fill(outline[outline.size() / 3], outline, colour * 0.14f, 0.85f);
        painter.path(outline, {colour, 0.85f * width, glow}, true);
    }
    if (silhouette) return;
    for (const Polyline& line : art.lines) {
        for (const Polyline& side : {line, mirrored(line)})
            painter.path(transform_points(side, at, forward), {colour * 0.6f, 0.65f * width});
    }
    painter.circle(at + along(forward, art.eye), 0.8f * width, {palette::white, width, 2});
}

// Draws one ship at one place on the screen.
struct PosedShipDrawing {
    const Painter& painter;
    const ShipView& ship;
    const ShipType& type;
    ShipStateAppearance pose;
    Vec2 at;
    Vec2 forward;
    float time;
    bool flashes;

    float radius() const { return type.hull.shape.radius; }
    Vec2 to_screen(Vec2 local) const { return at + along(forward, local); }
    float cycle(float hertz, float phase = 0) const {
        return std::fmod(std::abs(time) * hertz + phase, 1.0f);
    }

    void draw_hull() const {
        const ShipArt& art = type.art;
        const float strobe = cycle(12) < 0.6f || ship.flash > 0.8f ? 1 : 0.2f;
        // A boss flashes less, because it is hit constantly and would always be white.
        const float flash = ship.flash * (flashes ? strobe : 0.15f) * (type.hull.boss ? 0.4f : 1);
        const Colour colour = mix(ship.colour, palette::white, flash);
        const StrokeStyle edge{mix(colour, palette::white, 0.2f), 2.6f, 1.5f};
        const Polyline body = transform_points(art.body, at, forward);
        painter.light(at, 3.2f * radius(), ship.colour * (0.2f + flash));
        painter.fill(at, body, colour * (0.2f + 0.7f * flash), 0.92f);
        painter.path(body, edge, true);

        Polyline wing = art.wing;
        for (Vec2& corner : wing)
            corner = art.wing.front() + rotated(corner - art.wing.front(), -pose.sweep);
        for (const Polyline& side : {wing, mirrored(wing)}) {
            if (side.empty()) break;
            const Polyline outline = transform_points(side, at, forward);
            painter.fill(outline[outline.size() / 3], outline, colour * 0.14f, 0.85f);
            painter.path(outline,
                         {mix(colour, palette::white, ship.wind_up), 2.2f, 1.3f + 3 * ship.wind_up},
                         true);
        }
        for (const Polyline& line : art.lines) {
            for (const Polyline& side : {line, mirrored(line)})
                painter.path(transform_points(side, at, forward), {colour * 0.6f, 1.6f});
        }
        painter.circle(to_screen(art.eye), 2, {pose.eye, 3.4f, 3});
    }

    void draw_engines() const {
        const float flicker = 0.8f + 0.2f * std::sin(time * 71 + static_cast<float>(ship.id));
        const float burn =
            (pose.effect == StateTelegraphEffect::Afterburner ? 1.9f : ship.controls.thrust) *
            flicker;
        if (burn > 0.1f) {
            for (const Vec2 engine : type.art.engines) {
                const Vec2 tip = engine - Vec2{std::max(38.0f, radius() / 2) * burn, 0};
                painter.streak(to_screen(tip), to_screen(engine), {palette::flame, 8, 2.5f});
                painter.streak(to_screen(lerp(engine, tip, 0.6f)), to_screen(engine),
                               {palette::white, 3});
            }
        }
        // The manoeuvring thrusters puff in the opposite direction to their thrust.
        const Vec2 puff{-std::min(0.0f, ship.controls.thrust), -ship.controls.strafe};
        if (length(puff) > 0.3f) {
            const Vec2 nozzle = unit(puff) * radius();
            painter.streak(to_screen(nozzle + puff * (std::min(16.0f, 0.6f * radius()) * flicker)),
                           to_screen(nozzle),
                           {palette::flame * 0.7f, std::min(3.5f, radius() / 7), 1});
        }
    }

    void draw_pose_effect() const {
        const Angle heading = angle_of(forward);
        if (pose.effect == StateTelegraphEffect::Search) {
            const Angle beam = heading + degrees(32) * std::sin(time * 6);
            const Vec2 eye = to_screen(type.art.eye);
            painter.streak(eye + direction(beam) * ship_effect_reach, eye,
                           {pose.eye * 0.7f, 2.5f, 2.5f});
            painter.text(at - Vec2{0, radius() + 26}, "?", {16, pose.eye, TextAlign::Centre});
        } else if (pose.effect == StateTelegraphEffect::Tractor) {
            for (const float phase : {0.0f, 0.33f, 0.67f}) {
                const float near = cycle(1.4f, phase);
                painter.arc(at, radius() + 56 * (1 - near), heading - degrees(26), degrees(52),
                            {pose.eye * (0.8f * near), 2, 1});
            }
        } else if (pose.effect == StateTelegraphEffect::Echo) {
            for (const float behind : {0.06f, 0.12f}) {
                painter.path(
                    transform_points(type.art.body, at - ship.motion.velocity * behind, forward),
                    {ship.colour * (0.5f - 2.6f * behind), 1.8f}, true);
            }
        } else if (pose.effect == StateTelegraphEffect::Scent) {
            // Specks are drawn in towards the ship's nose.
            for (const float phase : {0.0f, 0.25f, 0.5f, 0.75f}) {
                const float near = cycle(1.8f, phase);
                const Vec2 from =
                    to_screen({radius() + 60 * (1 - near), 34 * (1 - near) * std::sin(phase * 40)});
                painter.streak(lerp(to_screen({radius(), 0}), from, 1.3f), from,
                               {pose.eye * near, 3, 1});
            }
        } else if (pose.effect == StateTelegraphEffect::Signal) {
            const float spread = cycle(0.8f);
            painter.circle(at, radius() + 70 * spread, {ship.colour * (0.4f * (1 - spread)), 1.8f});
        } else if (pose.effect == StateTelegraphEffect::Cover) {
            draw_cover_brackets();
        }
    }

    // Four corners that close in on a ship in cover, and stay square to the screen.
    void draw_cover_brackets() const {
        const float reach = radius() + 5 + 3 * std::sin(time * 4);
        constexpr float arm = 13;
        for (const Vec2 side : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
            const Vec2 corner = at + side * reach;
            painter.path({corner - Vec2{side.x * arm, 0}, corner, corner - Vec2{0, side.y * arm}},
                         {pose.eye, 2.6f, 1});
        }
    }

    void draw_rank() const {
        // The rank goes upright under the ship: a long bar for each three ranks, and a pip for each
        // rank left over.
        const int bars = ship.rank / 3;
        const int marks = bars + ship.rank % 3;
        for (int i = 0; i < marks; ++i) {
            const Vec2 top =
                at + Vec2{8 * static_cast<float>(2 * i + 1 - marks) / 2, radius() + 10};
            painter.path({top, top + Vec2{0, i < bars ? 13.0f : 5.0f}}, {ship.colour, 3});
        }
        if (ship.leads_squad) {
            for (const float ahead : {14.0f, 23.0f})
                painter.path(
                    {to_screen({radius() + ahead - 8, -10}), to_screen({radius() + ahead, 0}),
                     to_screen({radius() + ahead - 8, 10})},
                    {palette::gold, 2.4f, 1});
        }
    }

    void draw_weapon(const ArtDefs& art) const {
        if (ship.wind_up > 0) {
            // The attack telegraph: a spark that swells at the muzzle, and a line along the coming
            // shot.
            const bool aims_ahead =
                !type.handling.upright && type.weapon.kind != WeaponDef::Kind::Bomb;
            const Vec2 muzzle = aims_ahead ? to_screen({radius(), 0}) : at;
            const Colour colour = ship.shot_colour;
            painter.circle(muzzle, 4 + (aims_ahead ? 24 : 2 * radius()) * (1 - ship.wind_up),
                           {colour * ship.wind_up, 2, 1.5f});
            painter.circle(muzzle, 1 + 2 * ship.wind_up, {palette::white, 5 * ship.wind_up});
            if (aims_ahead)
                painter.streak(muzzle + forward * (ship_effect_reach * ship.wind_up), muzzle,
                               {colour, 2, 1});
            painter.light(muzzle, 70, colour * (1.6f * ship.wind_up));
        }
        if (ship.reload > 0)
            painter.arc(at, radius() + 12, degrees(-90), ai::full_turn * ship.reload,
                        {palette::gold * 0.8f, 2.5f, 0.5f});
        // Each boost circles its owner, so that an armed enemy can be told at a glance.
        for (const PickupKind boost : ship.boosts) {
            const Angle around = degrees(120 * static_cast<float>(boost)) + Angle{time * 3.5f};
            painter.arc(at, radius() + 7, around, degrees(40),
                        {art.pickups.at(index_of(boost)).colour, 2.5f, 1.2f});
        }
    }

    void draw_shield() const {
        if (ship.shield <= 0) return;
        const float bubble = type.hull.shield_shape.radius;
        painter.circle(at, bubble, {palette::shield * ship.shield, 2, 1.6f});
        for (const float phase : {0.0f, 0.5f})
            painter.arc(at, bubble, ai::full_turn * cycle(0.9f, phase), degrees(60),
                        {palette::white * (0.6f * ship.shield), 3});
        painter.light(at, 2 * bubble, palette::shield * (0.5f * ship.shield));
    }

    // Draws an arc for each hit that the deflector can still stop, and armour as a second outline.
    void draw_deflector() const {
        const Angle each =
            ai::full_turn / static_cast<float>(std::max(2, type.abilities.deflector));
        for (int i = 0; i < ship.deflector; ++i)
            painter.arc(at, radius() + 6, each * static_cast<float>(i) + Angle{time * 1.3f},
                        each * 0.7f, {palette::shield * 0.75f, 1.8f, 0.8f});
        if (ship.armoured)
            painter.path(transform_points(type.art.body, at, forward * (1 + 8 / radius())),
                         {palette::shield * (0.5f + 0.12f * std::sin(time * 4)), 1.8f, 1}, true);
    }

    void draw_health() const {
        constexpr int max_pips = 8;
        const int full = type.hull.health;
        if (ship.is_player || type.hull.boss || ship.health == full) return;
        const int pips = std::min(full, max_pips);
        for (int i = 0; i < pips; ++i) {
            const Vec2 left =
                at + Vec2{11 * (static_cast<float>(i) - static_cast<float>(pips) / 2) + 1,
                          radius() + 12};
            painter.path({left, left + Vec2{8, 0}},
                         {ship.colour * (i * full < ship.health * pips ? 1 : 0.25f), 3});
        }
    }

    // Draws a player's hull as segments at the lower left, and the shield's charge as an arc at the
    // lower right. Each is faint while it is full.
    void draw_gauges(const HudView::PlayerPanel& player) const {
        constexpr Angle sweep = degrees(72);
        constexpr Angle gap = degrees(7);
        const float ring = radius() + gauge_gap;
        const int cells = std::clamp(player.full_health, 1, 8);
        const Angle cell = (sweep + gap) / static_cast<float>(cells);
        const bool is_critical = player.health == 1 && player.full_health > 1;
        const Colour hull = is_critical
                                ? palette::danger * (0.8f + 0.2f * std::sin(time * 9))
                                : ship.colour * (player.health < player.full_health ? 0.85f : 0.4f);
        for (int i = 0; i < cells; ++i) {
            const bool is_whole =
                std::int64_t{i} * player.full_health < std::int64_t{player.health} * cells;
            painter.arc(at, ring, degrees(106) + cell * static_cast<float>(i), cell - gap,
                        {is_whole ? hull : ship.colour * 0.14f, 3.2f});
        }
        if (type.abilities.shield <= 0) return;
        const Colour shield = player.shield_exhausted ? palette::danger : palette::shield;
        if (player.shield < 1) painter.arc(at, ring, degrees(74), -sweep, {shield * 0.16f, 3.2f});
        if (player.shield > 0)
            painter.arc(at, ring, degrees(74), -sweep * player.shield,
                        {shield * (player.shield < 1 ? 0.85f : 0.4f), 3.2f});
    }
};

// Returns null unless a player flies the ship.
const HudView::PlayerPanel* player_panel_for(const Frame& frame, const ShipView& ship) {
    const auto seat = static_cast<std::size_t>(std::max(1, ship.player_number) - 1);
    return ship.is_player && seat < frame.hud.players.size() ? &frame.hud.players[seat] : nullptr;
}

}  // namespace

void draw_ship_portrait(const Painter& painter, const Assets& assets, ShipTypeId id, Vec2 at,
                        float radius, Angle heading, std::optional<Colour> silhouette) {
    const ShipType& type = assets.ships[id];
    float extent = type.hull.shape.radius;
    for (const Polyline* outline : {&type.art.body, &type.art.wing}) {
        for (const Vec2 corner : *outline) extent = std::max(extent, length(corner));
    }
    const Vec2 forward =
        direction(type.handling.upright ? degrees(-90) : heading) * (radius / extent);
    if (!silhouette) painter.light(at, 2 * radius, type.art.colour * 0.22f);
    draw_art_at_rest(painter, type.art, at, forward, silhouette);
    for (const TurretMountDef& turret : type.turrets)
        draw_art_at_rest(painter, assets.ships[turret.type].art, at + along(forward, turret.at),
                         forward, silhouette);
}

float drawn_radius(const ShipView& ship, const Assets& assets) {
    const ShipType& type = assets.ships[ship.type];
    const Polyline& wing = type.art.wing;
    float radius = type.hull.shape.radius + (ship.is_player ? gauge_gap + 2 : 6);
    for (const Vec2 corner : type.art.body) radius = std::max(radius, length(corner));
    // A wing pivots on its first corner.
    for (const Vec2 corner : wing)
        radius = std::max(radius, length(wing.front()) + length(corner - wing.front()));
    return radius;
}

void ShipRenderer::tick(const Frame& frame, const Assets& assets) {
    std::map<std::uint32_t, Angle> eased;
    for (const ShipView& ship : frame.ships) {
        const Angle wanted = ship.pose ? assets.art.poses[*ship.pose].sweep : Angle{};
        const Angle before = wing_sweeps_.try_emplace(ship.id, wanted).first->second;
        eased[ship.id] = before + (wanted - before) * wing_easing;
    }
    wing_sweeps_ = std::move(eased);
}

void ShipRenderer::draw(const Painter& painter, const Camera& camera, const Frame& frame,
                        const Assets& assets) const {
    for (const ShipView& ship : frame.ships) {
        const ShipType& type = assets.ships[ship.type];
        ShipStateAppearance pose = ship.pose ? assets.art.poses[*ship.pose] : ShipStateAppearance{};
        if (const auto eased = wing_sweeps_.find(ship.id); eased != wing_sweeps_.end())
            pose.sweep = eased->second;
        // A nebula dims a ship, but never its attack telegraph.
        Painter lit = painter;
        lit.brightness *= 1 - (ship.is_player ? 0.3f : 0.68f) * ship.fog *
                                  (1 - std::max(ship.wind_up, ship.flash));
        draw_telegraphs(painter, camera, ship, type);
        const HudView::PlayerPanel* player = player_panel_for(frame, ship);
        camera.for_each_image(camera.interpolated_position(ship.motion),
                              type.hull.shape.radius + ship_effect_reach, [&](Vec2 at) {
                                  const PosedShipDrawing figure{
                                      lit,         ship,
                                      type,        pose,
                                      at,          camera.interpolated_facing(ship.motion),
                                      camera.time, frame.flashes};
                                  figure.draw_engines();
                                  figure.draw_hull();
                                  figure.draw_pose_effect();
                                  figure.draw_rank();
                                  figure.draw_weapon(assets.art);
                                  figure.draw_shield();
                                  figure.draw_deflector();
                                  figure.draw_health();
                                  if (player) figure.draw_gauges(*player);
                              });
    }
}

}  // namespace toroids
