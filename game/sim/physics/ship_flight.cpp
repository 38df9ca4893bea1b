#include "sim/physics/ship_flight.hpp"

#include "sim/spawning/spawn_placement.hpp"

namespace toroids {
namespace {

// Hysteresis: an empty shield must recover this much charge before it can be raised again.
constexpr float min_shield_charge = 0.3f;

float clamp_control(float control) {
    return std::isfinite(control) ? std::clamp(control, -1.0f, 1.0f) : 0;
}

HandlingDef sprint_handling(HandlingDef handling) {
    handling.top_speed *= handling.sprint;
    handling.motor.forward *= handling.sprint;
    return handling;
}

void apply_controls(Ship& ship, const HandlingDef& handling, const ai::Controls& requested) {
    const ai::Motor& motor = handling.motor;
    ship.controls = {
        .thrust = std::max(clamp_control(requested.thrust), motor.reverse > 0 ? -1.0f : 0.0f),
        .strafe = motor.can_strafe() ? clamp_control(requested.strafe) : 0,
        .turn = clamp_control(requested.turn)};
    if (handling.upright) ship.controls.turn = 0;
    RigidBody& body = ship.body;
    const ai::Motion motion =
        step_flight(handling, {body.velocity, body.angle}, ship.controls, tick_seconds);
    body.velocity = motion.velocity;
    body.angle = motion.heading;
}

void update_breadcrumb_trail(const StepContext& context, const Ship& ship) {
    constexpr std::size_t max_breadcrumbs = 200;
    const MessagingRules& rules = context.rules().signals;
    ai::BreadcrumbTrail& trail = context.world.players[index_of(*ship.seat)].trail;
    if (ship.controls.thrust != 0 && type_of(ship, context.content).perks.noise == 1)
        trail.drop(context.world.space, {ship.body.at, context.world.now}, rules.crumb_spacing,
                   max_breadcrumbs);
    trail.forget_before(context.world.now - rules.crumb_life);
}

void record_control_usage(const Ship& ship, TutorialControlUsage& usage) {
    if (ship.controls.turn != 0 || ship.aim) usage.turned += Ticks{1};
    if (ship.controls.thrust > 0) usage.burned += Ticks{1};
    if (ship.shield.raised) usage.shielded += Ticks{1};
}

void update_shield(const StepContext& context, Ship& ship, const AbilityDefs& abilities,
                   bool wanted) {
    ShieldState& shield = ship.shield;
    if (shield.charge <= 0) shield.exhausted = true;
    if (shield.charge >= min_shield_charge && !wanted) shield.exhausted = false;
    // A shield pickup costs no charge, so holding the key while one is active wastes nothing.
    const bool raised = wanted && abilities.shield > 0 && !shield.exhausted &&
                        !ship.has_boost(PickupKind::Shield, context.world.now);
    if (raised && !shield.raised) context.emit(event::ShieldRaised{ship.identity(), ship.body.at});
    shield.raised = raised;
    const float rate = raised ? -1 / abilities.shield : 1 / abilities.shield_recharge;
    shield.charge = std::clamp(shield.charge + rate * tick_seconds, 0.0f, 1.0f);
}

void recharge_deflector(Ship& ship, const AbilityDefs& abilities, Ticks now) {
    if (ship.deflector == abilities.deflector ||
        now - ship.deflector_changed_at < abilities.deflector_recharge)
        return;
    ++ship.deflector;
    ship.deflector_changed_at = now;
}

// The shield outlasts the dash a little, so that the ship can get clear of what it has hit.
void dash(const StepContext& context, Ship& ship) {
    const Ticks time = context.rules().upgrades.perks.dash_time;
    ship.ramming_until = context.world.now + time;
    ship.add_boost(PickupKind::Shield, ship.ramming_until + time);
    context.emit(event::PerkUsed{ship.identity(), event::PerkUsed::Kind::Dash, ship.body.at});
}

void hyperspace_jump(const StepContext& context, Ship& ship, const AbilityDefs& abilities) {
    if (abilities.hyperspace == Ticks{} || context.world.now < ship.hyperspace_ready_at) return;
    ship.hyperspace_ready_at = context.world.now + abilities.hyperspace;
    if (PlayerState* player = context.scoring_player(ship.seat)) ++player->control_usage.jumps;
    if (type_of(ship, context.content).perks.dash > 0) {
        dash(context, ship);
        return;
    }
    const Point to = find_hyperspace_exit(context, ship);
    context.emit(event::HyperspaceJumped{ship.identity(), ship.body.at, to});
    ship.body.at = to;
    ship.body.velocity = {};
}

}  // namespace

void update_flight(const StepContext& context, Ship& ship, const Command& command) {
    const ShipType& type = type_of(ship, context.content);
    ship.previous_position = ship.body.at;
    ship.leads_squad = command.leads_squad;
    ship.in_manoeuvre = command.in_manoeuvre;
    if (context.world.now < ship.ramming_until) {
        // A ramming ship cannot steer.
        ship.controls = {.thrust = 1};
        ship.body.velocity = direction(ship.body.angle) *
                             (type.perks.dash > 0 ? context.rules().upgrades.perks.dash_speed
                                                  : context.rules().gadget(Gadget::Ram).speed);
    } else {
        if (type.perks.dash > 0 && context.world.now == ship.ramming_until)
            ship.body.velocity = limited(ship.body.velocity, type.handling.top_speed);
        apply_controls(ship,
                       command.sprint && !ship.gun.is_attacking() ? sprint_handling(type.handling)
                                                                  : type.handling,
                       command.controls);
    }
    recharge_deflector(ship, type.abilities, context.world.now);
    if (ship.seat) {
        update_breadcrumb_trail(context, ship);
        record_control_usage(ship, context.world.players[index_of(*ship.seat)].control_usage);
    }
    update_shield(context, ship, type.abilities, command.ability == ShipAbility::Shield);
    if (command.ability == ShipAbility::Hyperspace) hyperspace_jump(context, ship, type.abilities);
    if (command.ability == ShipAbility::Leave && !ship.seat) {
        context.emit(event::ShipLeft{ship});
        ship.health = 0;
    }
}

}  // namespace toroids
