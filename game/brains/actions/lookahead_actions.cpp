// Flying and shooting by forward simulation. This file describes the game's ships to ai::Ace.
#include <fmt/format.h>

#include <array>

#include "brains/actions/action_def.hpp"
#include "brains/senses/perception.hpp"
#include "sim/combat/weapons.hpp"
#include "sim/spawning/rocks.hpp"
#include "toroids/ai/steering/avoidance.hpp"
#include "toroids/ai/steering/blending.hpp"

namespace toroids::actions {
namespace {

ai::ForecastEnvironment field_of(const AgentContext& s) {
    ai::ForecastEnvironment field{.torus = s.torus, .tick = tick_seconds, .walls = s.chart.walls()};
    if (!s.type.weapon.wraps) field.corner = s.mind.perception.panorama.value.corner;
    // Unless rocks split by momentum, their fragments fly at random and cannot be predicted.
    if (s.rules.rocks.split != RockRules::SplitMode::Momentum) return field;
    field.split = [&rules = s.rules.rocks](const ai::Contact& whole, const ai::Bullet& bullet) {
        const auto size = static_cast<int>(whole.kind);
        ai::Fragments fragments;
        if (size == 0) return fragments;
        for (const Vec2 velocity :
             fan_out(rules, size, whole.mover.velocity, bullet.mover.velocity))
            fragments.push_back(
                contact_of({whole.mover.at, velocity, rules.radius_of(size - 1)}, size - 1, rules));
        return fragments;
    };
    return field;
}

// A player's gun swivels for an AI pilot too, as it does for a mouse or a second stick.
bool swivels(const AgentContext& s) {
    return s.ship.seat && s.type.weapon.swivel > s.type.weapon.traverse;
}

ai::GunModel cannon_of(const AgentContext& s) {
    const WeaponDef& weapon = s.type.weapon;
    return {.speed = weapon.speed,
            .life = seconds_in_view(s.torus, {weapon.speed, 0}, to_seconds(weapon.life)),
            .radius = weapon.radius,
            .damage = weapon.damage,
            .muzzle = muzzle_of(s.type),
            .inherit = weapon.inherit,
            .arc = swivels(s) ? weapon.swivel : weapon.traverse,
            .ready_in = to_seconds(std::max(Ticks{}, s.ship.gun.ready - s.now - Ticks{1}))};
}

// Returns the motion that the earlier actions have asked for, with wall avoidance blended in.
ai::DesiredMotion wish_of(const AgentContext& s, const Intent& intent) {
    constexpr float wall_margin = 5;
    const float most = s.type.handling.motor.forward;
    const Vec2 off_walls =
        ai::avoid_walls(s.torus, s.self(), s.chart.walls(), wall_margin, most / 5, most, s.debug);
    const Vec2 push = ai::blend_by_priority({off_walls, intent.steering}, most);
    if (push == Vec2{}) return {.face = intent.face};
    return {s.ship.body.velocity + push * s.limits(1).response,
            off_walls == Vec2{} ? intent.face : std::nullopt};
}

// Returns the ability to use against an unavoidable hit: the shield if any is left, or else
// hyperspace.
Ability last_resort(const AgentContext& s, std::optional<float> impact_in) {
    constexpr float imminent = 0.08f;
    if (!impact_in || *impact_in > imminent || s.ship.has(PickupKind::Shield, s.now))
        return Ability::None;
    return s.type.abilities.shield > 0 && !s.ship.shield.exhausted ? Ability::Shield
                                                                   : Ability::Hyperspace;
}

struct LookAheadState {
    ai::Manoeuvre manoeuvre;  ///< The manoeuvre that was chosen on the last tick.
    Unhashed<ai::Ace> ace;
};

// Lets ai::Ace set the final controls and fire the gun, with the other actions' steering as its
// desired motion.
void look_ahead(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    auto& [manoeuvre, ace] = s.state<LookAheadState>();
    const FullArenaView& panorama = s.mind.perception.panorama.value;
    const ai::FlightModel& model = s.type.handling;
    const ai::AceOutput piloting =
        ace.value.fly({.field = field_of(s),
                       .craft = {s.self(), s.ship.body.angle, model, s.rules.impacts.wall_speed},
                       .cannon = cannon_of(s),
                       .contacts = panorama.contacts,
                       .bullets = panorama.bullets,
                       .wish = wish_of(s, intent),
                       .lookahead = {.horizon = settings.lookahead, .budget = settings.budget}},
                      manoeuvre, s.debug);
    const ai::Evasion& evasion = piloting.evasion;
    manoeuvre = evasion.manoeuvre;
    intent.controls = evasion.controls;
    intent.aim = piloting.bearing;
    intent.free_aim = swivels(s);
    intent.engaging = intent.fire = piloting.fire || s.ship.gun.is_attacking();
    intent.focus = piloting.target;
    if (const Ability ability = last_resort(s, evasion.impact_in); ability != Ability::None)
        intent.ability = ability;
    if (s.debug.wants(ai::Layer::Steering) && evasion.futures > 1)
        s.debug.label(ai::Layer::Steering, evasion.impact_in ? ai::Tone::Alarm : ai::Tone::Normal,
                      s.ship.body.at, 2 * s.self().radius,
                      fmt::format("{} futures weighed{}", evasion.futures,
                                  evasion.impact_in ? ", none clear" : ""));
}

// Turns across the enemy's line of fire, so that a ship that cannot strafe can leave it soonest.
void side_on(const ActionContext& s, const ActionSettings& /*settings*/, Intent& intent) {
    const auto enemy = s.enemy();
    if (!enemy) return;
    const Vec2 across = right_of(s.torus.displacement(s.ship.body.at, enemy->at));
    intent.face = angle_of(dot(across, direction(s.ship.body.angle)) < 0 ? -across : across);
}

constexpr auto foresight_rows = std::to_array<ActionDef>({
    {.name = "look_ahead", .settings = {"lookahead", "budget"}, .update = look_ahead},
    {.name = "side_on", .update = side_on},
});

}  // namespace

std::span<const ActionDef> foreseeing() { return foresight_rows; }

}  // namespace toroids::actions
