#include "client/render/arena/ship_renderer.hpp"

#include "client/render/arena/attack_telegraphs.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float wing_easing = 0.18f;  // the fraction of the remaining angle covered per tick
constexpr float reach_of_effects = 130;

Polyline mirrored(Polyline line) {
    for (Vec2& point : line) point.y = -point.y;
    return line;
}

// Draws one ship at one place on the screen.
struct Figure {
    const Painter& pen;
    const ShipView& ship;
    const ShipType& type;
    ShipPose pose;
    Vec2 at;
    Vec2 forward;
    float time;
    bool flashes;

    float radius() const { return type.hull.shape.radius; }
    Vec2 point(Vec2 local) const { return at + along(forward, local); }
    float cycle(float hertz, float phase = 0) const {
        return std::fmod(std::abs(time) * hertz + phase, 1.0f);
    }

    void hull() const {
        const ShipArt& art = type.art;
        const float strobe = cycle(12) < 0.6f || ship.flash > 0.8f ? 1 : 0.2f;
        // A boss flashes less, because it is hit constantly and would always be white.
        const float flash = ship.flash * (flashes ? strobe : 0.15f) * (type.hull.boss ? 0.4f : 1);
        const Colour colour = mix(ship.colour, palette::white, flash);
        const StrokeStyle edge{mix(colour, palette::white, 0.2f), 2.6f, 1.5f};
        const Polyline body = placed(art.body, at, forward);
        pen.light(at, 3.2f * radius(), ship.colour * (0.2f + flash));
        pen.fill(at, body, colour * (0.2f + 0.7f * flash), 0.92f);
        pen.path(body, edge, true);

        Polyline wing = art.wing;
        for (Vec2& corner : wing)
            corner = art.wing.front() + rotated(corner - art.wing.front(), -pose.sweep);
        for (const Polyline& side : {wing, mirrored(wing)}) {
            if (side.empty()) break;
            const Polyline outline = placed(side, at, forward);
            pen.fill(outline[outline.size() / 3], outline, colour * 0.14f, 0.85f);
            pen.path(outline,
                     {mix(colour, palette::white, ship.wind_up), 2.2f, 1.3f + 3 * ship.wind_up},
                     true);
        }
        for (const Polyline& line : art.lines) {
            for (const Polyline& side : {line, mirrored(line)})
                pen.path(placed(side, at, forward), {colour * 0.6f, 1.6f});
        }
        pen.circle(point(art.eye), 2, {pose.eye, 3.4f, 3});
    }

    void engines() const {
        const float flicker = 0.8f + 0.2f * std::sin(time * 71 + static_cast<float>(ship.id));
        const float burn =
            (pose.effect == PoseEffect::Afterburner ? 1.9f : ship.controls.thrust) * flicker;
        if (burn > 0.1f) {
            for (const Vec2 engine : type.art.engines) {
                const Vec2 tip = engine - Vec2{std::max(38.0f, radius() / 2) * burn, 0};
                pen.streak(point(tip), point(engine), {palette::flame, 8, 2.5f});
                pen.streak(point(lerp(engine, tip, 0.6f)), point(engine), {palette::white, 3});
            }
        }
        // The manoeuvring thrusters puff in the opposite direction to their thrust.
        const Vec2 puff{-std::min(0.0f, ship.controls.thrust), -ship.controls.strafe};
        if (length(puff) > 0.3f) {
            const Vec2 nozzle = unit(puff) * radius();
            pen.streak(point(nozzle + puff * (std::min(16.0f, 0.6f * radius()) * flicker)),
                       point(nozzle), {palette::flame * 0.7f, std::min(3.5f, radius() / 7), 1});
        }
    }

    void mood() const {
        const Angle heading = angle_of(forward);
        if (pose.effect == PoseEffect::Search) {
            const Angle beam = heading + degrees(32) * std::sin(time * 6);
            const Vec2 eye = point(type.art.eye);
            pen.streak(eye + direction(beam) * reach_of_effects, eye,
                       {pose.eye * 0.7f, 2.5f, 2.5f});
            pen.text(at - Vec2{0, radius() + 26}, "?", {16, pose.eye, TextAlign::Centre});
        } else if (pose.effect == PoseEffect::Tractor) {
            for (const float phase : {0.0f, 0.33f, 0.67f}) {
                const float near = cycle(1.4f, phase);
                pen.arc(at, radius() + 56 * (1 - near), heading - degrees(26), degrees(52),
                        {pose.eye * (0.8f * near), 2, 1});
            }
        } else if (pose.effect == PoseEffect::Echo) {
            for (const float behind : {0.06f, 0.12f}) {
                pen.path(placed(type.art.body, at - ship.motion.velocity * behind, forward),
                         {ship.colour * (0.5f - 2.6f * behind), 1.8f}, true);
            }
        } else if (pose.effect == PoseEffect::Scent) {
            // Specks are drawn in towards the ship's nose.
            for (const float phase : {0.0f, 0.25f, 0.5f, 0.75f}) {
                const float near = cycle(1.8f, phase);
                const Vec2 from =
                    point({radius() + 60 * (1 - near), 34 * (1 - near) * std::sin(phase * 40)});
                pen.streak(lerp(point({radius(), 0}), from, 1.3f), from, {pose.eye * near, 3, 1});
            }
        } else if (pose.effect == PoseEffect::Signal) {
            const float spread = cycle(0.8f);
            pen.circle(at, radius() + 70 * spread, {ship.colour * (0.4f * (1 - spread)), 1.8f});
        }
        // The rank goes upright under the ship: a long bar for each three ranks, and a pip for each
        // rank left over.
        const int bars = ship.rank / 3;
        const int marks = bars + ship.rank % 3;
        for (int i = 0; i < marks; ++i) {
            const Vec2 top =
                at + Vec2{8 * static_cast<float>(2 * i + 1 - marks) / 2, radius() + 10};
            pen.path({top, top + Vec2{0, i < bars ? 13.0f : 5.0f}}, {ship.colour, 3});
        }
        if (ship.pennant) {
            for (const float ahead : {14.0f, 23.0f})
                pen.path({point({radius() + ahead - 8, -10}), point({radius() + ahead, 0}),
                          point({radius() + ahead - 8, 10})},
                         {palette::gold, 2.4f, 1});
        }
    }

    void weapon(const ArtDefs& art) const {
        if (ship.wind_up > 0) {
            // The attack telegraph: a spark that swells at the muzzle, and a line along the coming
            // shot.
            const bool aims_ahead =
                !type.handling.upright && type.weapon.kind != WeaponDef::Kind::Bomb;
            const Vec2 muzzle = aims_ahead ? point({radius(), 0}) : at;
            const Colour colour = ship.shot_colour;
            pen.circle(muzzle, 4 + (aims_ahead ? 24 : 2 * radius()) * (1 - ship.wind_up),
                       {colour * ship.wind_up, 2, 1.5f});
            pen.circle(muzzle, 1 + 2 * ship.wind_up, {palette::white, 5 * ship.wind_up});
            if (aims_ahead)
                pen.streak(muzzle + forward * (reach_of_effects * ship.wind_up), muzzle,
                           {colour, 2, 1});
            pen.light(muzzle, 70, colour * (1.6f * ship.wind_up));
        }
        if (ship.reload > 0)
            pen.arc(at, radius() + 12, degrees(-90), ai::full_turn * ship.reload,
                    {palette::gold * 0.8f, 2.5f, 0.5f});
        // Each boost circles its owner, so that an armed enemy can be told at a glance.
        for (const PickupKind boost : ship.boosts) {
            const Angle around = degrees(120 * static_cast<float>(boost)) + Angle{time * 3.5f};
            pen.arc(at, radius() + 7, around, degrees(40),
                    {art.pickups.at(index_of(boost)).colour, 2.5f, 1.2f});
        }
    }

    void shield() const {
        if (ship.shield <= 0) return;
        const float bubble = type.hull.bubble.radius;
        pen.circle(at, bubble, {palette::shield * ship.shield, 2, 1.6f});
        for (const float phase : {0.0f, 0.5f})
            pen.arc(at, bubble, ai::full_turn * cycle(0.9f, phase), degrees(60),
                    {palette::white * (0.6f * ship.shield), 3});
        pen.light(at, 2 * bubble, palette::shield * (0.5f * ship.shield));
    }

    // Draws an arc for each hit that the deflector can still stop, and armour as a second outline.
    void deflector() const {
        const Angle each =
            ai::full_turn / static_cast<float>(std::max(2, type.abilities.deflector));
        for (int i = 0; i < ship.deflector; ++i)
            pen.arc(at, radius() + 6, each * static_cast<float>(i) + Angle{time * 1.3f},
                    each * 0.7f, {palette::shield * 0.75f, 1.8f, 0.8f});
        if (ship.armoured)
            pen.path(placed(type.art.body, at, forward * (1 + 8 / radius())),
                     {palette::shield * (0.5f + 0.12f * std::sin(time * 4)), 1.8f, 1}, true);
    }

    void health() const {
        constexpr int most_pips = 8;
        const int full = type.hull.health;
        if (ship.is_player || type.hull.boss || ship.health == full) return;
        const int pips = std::min(full, most_pips);
        for (int i = 0; i < pips; ++i) {
            const Vec2 left =
                at + Vec2{11 * (static_cast<float>(i) - static_cast<float>(pips) / 2) + 1,
                          radius() + 12};
            pen.path({left, left + Vec2{8, 0}},
                     {ship.colour * (i * full < ship.health * pips ? 1 : 0.25f), 3});
        }
    }
};

}  // namespace

void ShipRenderer::tick(const Frame& frame, const Assets& assets) {
    std::map<std::uint32_t, Angle> eased;
    for (const ShipView& ship : frame.ships) {
        const Angle wanted = ship.pose ? assets.art.poses[*ship.pose].sweep : Angle{};
        const Angle before = sweeps_.try_emplace(ship.id, wanted).first->second;
        eased[ship.id] = before + (wanted - before) * wing_easing;
    }
    sweeps_ = std::move(eased);
}

void ShipRenderer::draw(const Painter& pen, const Camera& camera, const Frame& frame,
                        const Assets& assets) const {
    for (const ShipView& ship : frame.ships) {
        const ShipType& type = assets.ships[ship.type];
        ShipPose pose = ship.pose ? assets.art.poses[*ship.pose] : ShipPose{};
        if (const auto eased = sweeps_.find(ship.id); eased != sweeps_.end())
            pose.sweep = eased->second;
        // A nebula dims a ship, but never its attack telegraph.
        Painter lit = pen;
        lit.brightness *= 1 - (ship.is_player ? 0.3f : 0.68f) * ship.fog *
                                  (1 - std::max(ship.wind_up, ship.flash));
        draw_tells(pen, camera, ship, type);
        camera.each_image(
            camera.place(ship.motion), type.hull.shape.radius + reach_of_effects, [&](Vec2 at) {
                const Figure figure{lit,         ship,         type,
                                    pose,        at,           camera.facing(ship.motion),
                                    camera.time, frame.flashes};
                figure.engines();
                figure.hull();
                figure.mood();
                figure.weapon(assets.art);
                figure.shield();
                figure.deflector();
                figure.health();
            });
    }
}

}  // namespace toroids
