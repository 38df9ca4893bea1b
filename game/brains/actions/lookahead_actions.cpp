// Flying and shooting by forward simulation. This file describes the game's ships to ai::Ace.
#include <fmt/format.h>

#include <array>

#include "brains/actions/action_def.hpp"
#include "brains/senses/perception.hpp"
#include "sim/spawning/rocks.hpp"
#include "toroids/ai/steering/avoidance.hpp"
#include "toroids/ai/steering/blending.hpp"

namespace toroids::actions {
namespace {

ai::ForecastEnvironment forecast_environment_of(const AgentContext& agent) {
    ai::ForecastEnvironment environment{
        .space = agent.space, .tick = tick_seconds, .walls = agent.level_map.walls()};
    if (!agent.type.weapon.wraps)
        environment.corner = agent.mind.perception.full_arena_view.value.arena_origin;
    // Unless rocks split by momentum, their fragments fly at random and cannot be predicted.
    if (agent.rules.rocks.split != RockRules::RockSplitMode::Momentum) return environment;
    environment.split = [&rules = agent.rules.rocks](const ai::Contact& rock,
                                                     const ai::Bullet& bullet) {
        const auto size = static_cast<int>(rock.kind);
        ai::Fragments fragments;
        if (size == 0) return fragments;
        for (const Vec2 velocity :
             fragment_velocities(rules, size, rock.mover.velocity, bullet.mover.velocity))
            fragments.push_back(rock_contact({rock.mover.at, velocity, rules.radius_of(size - 1)},
                                             size - 1, rules));
        return fragments;
    };
    return environment;
}

// A player's gun swivels for an AI pilot too, as it does for a mouse or a second stick.
bool gun_swivels(const AgentContext& agent) {
    return agent.ship.seat && agent.type.weapon.swivel > agent.type.weapon.traverse;
}

ai::GunModel own_gun_model(const AgentContext& agent) {
    ai::GunModel gun = gun_model_of(agent.space, agent.type, gun_swivels(agent));
    gun.ready_in = to_seconds(std::max(Ticks{}, agent.ship.gun.ready_at - agent.now - Ticks{1}));
    return gun;
}

// Returns the seconds left of a shield pickup or a spawn shield, or of the grace after a hit.
float invulnerable_seconds(const AgentContext& agent) {
    // Nothing protects a ship from a safe zone, whose edge is among the contacts.
    if (agent.safe_zone != nullptr && agent.safe_zone->has_begun_closing(agent.now)) return 0;
    const Ship& ship = agent.ship;
    const Ticks until =
        std::max(ship.boosted_until.at(index_of(PickupKind::Shield)),
                 ship.last_hurt ? *ship.last_hurt + agent.type.hull.grace : Ticks{});
    // Contacts still push the ship about, so it keeps some of the time for getting clear.
    constexpr float spare_seconds = 0.3f;
    return std::max(0.0f, to_seconds(until - agent.now) - spare_seconds);
}

// Returns the motion that the earlier actions have asked for, with wall avoidance blended in.
ai::DesiredMotion desired_motion_of(const AgentContext& agent, const Intent& intent) {
    constexpr float wall_margin = 5;
    const float max_acceleration = agent.type.handling.motor.forward;
    const Vec2 wall_avoidance =
        ai::avoid_walls(agent.space, agent.self(), agent.level_map.walls(), wall_margin,
                        max_acceleration / 5, max_acceleration, agent.debug);
    const Vec2 acceleration =
        ai::blend_by_priority({wall_avoidance, intent.steering}, max_acceleration);
    if (acceleration == Vec2{}) return {.face = intent.facing};
    return {agent.ship.body.velocity + acceleration * agent.limits(1).response,
            wall_avoidance == Vec2{} ? intent.facing : std::nullopt};
}

// Returns the ability to use against an unavoidable hit: the shield if any is left, or else
// hyperspace.
ShipAbility ability_before_impact(const AgentContext& agent, std::optional<float> impact_in) {
    constexpr float imminent_seconds = 0.08f;
    if (!impact_in || *impact_in > imminent_seconds ||
        agent.ship.has_boost(PickupKind::Shield, agent.now))
        return ShipAbility::None;
    return agent.type.abilities.shield > 0 && !agent.ship.shield.exhausted
               ? ShipAbility::Shield
               : ShipAbility::Hyperspace;
}

struct LookAheadActionMemory {
    ai::Manoeuvre manoeuvre;  ///< The manoeuvre that was chosen on the last tick.
    ExcludedFromHash<ai::Ace> ace;
};

// Lets ai::Ace set the final controls and fire the gun, with the other actions' steering as its
// desired motion.
void look_ahead(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    auto& [manoeuvre, ace] = agent.state<LookAheadActionMemory>();
    const FullArenaView& arena_view = agent.mind.perception.full_arena_view.value;
    const ai::FlightModel& model = agent.type.handling;
    const ai::AceOutput output =
        ace.value.fly({.environment = forecast_environment_of(agent),
                       .vehicle = {agent.self(), agent.ship.body.angle, model,
                                   agent.rules.impacts.wall_speed, invulnerable_seconds(agent)},
                       .gun = own_gun_model(agent),
                       .contacts = arena_view.contacts,
                       .bullets = arena_view.bullets,
                       .desired = desired_motion_of(agent, intent),
                       .lookahead = {.horizon = settings.lookahead, .budget = settings.budget},
                       .rivals = arena_view.rivals},
                      manoeuvre, agent.debug);
    const ai::Evasion& evasion = output.evasion;
    manoeuvre = evasion.manoeuvre;
    intent.controls = evasion.controls;
    intent.aim = output.bearing;
    intent.free_aim = gun_swivels(agent);
    intent.engaging = intent.fire = output.fire || agent.ship.gun.is_attacking();
    intent.focus = output.target;
    if (const ShipAbility ability = ability_before_impact(agent, evasion.impact_in);
        ability != ShipAbility::None)
        intent.ability = ability;
    if (agent.debug.wants(layers::steering) && evasion.rollouts > 1)
        agent.debug.label(layers::steering, evasion.impact_in ? ai::Tone::Alarm : ai::Tone::Normal,
                          agent.ship.body.at, 2 * agent.self().radius,
                          fmt::format("{} futures weighed{}", evasion.rollouts,
                                      evasion.impact_in ? ", none clear" : ""));
}

// Turns across the enemy's line of fire, so that a ship that cannot strafe can leave it soonest.
void side_on(const ActionContext& agent, const ActionSettings& /*settings*/, Intent& intent) {
    const auto enemy = agent.enemy();
    if (!enemy) return;
    const Vec2 across = right_of(agent.space.displacement(agent.ship.body.at, enemy->at));
    intent.facing = angle_of(dot(across, direction(agent.ship.body.angle)) < 0 ? -across : across);
}

constexpr auto lookahead_action_rows = std::to_array<ShipActionCallbacks>({
    {.name = "look_ahead", .settings = {"lookahead", "budget"}, .update = look_ahead},
    {.name = "side_on", .update = side_on},
});

}  // namespace

std::span<const ShipActionCallbacks> lookahead_actions() { return lookahead_action_rows; }

}  // namespace toroids::actions
