#include "sim/physics/ship_flight.hpp"

#include "sim/spawning/spawn_placement.hpp"

namespace toroids {
namespace {

// Hysteresis: an empty shield must recover this much charge before it can be raised again.
constexpr float usable_charge = 0.3f;

float sane(float control) { return std::isfinite(control) ? std::clamp(control, -1.0f, 1.0f) : 0; }

HandlingDef sprinting(HandlingDef handling) {
    handling.top_speed *= handling.sprint;
    handling.motor.forward *= handling.sprint;
    return handling;
}

void run_engines(Ship& ship, const HandlingDef& handling, const ai::Controls& asked) {
    const ai::Motor& motor = handling.motor;
    ship.controls = {.thrust = std::max(sane(asked.thrust), motor.reverse > 0 ? -1.0f : 0.0f),
                     .strafe = motor.can_strafe() ? sane(asked.strafe) : 0,
                     .turn = sane(asked.turn)};
    if (handling.upright) ship.controls.turn = 0;
    RigidBody& body = ship.body;
    const ai::Motion motion =
        step_flight(handling, {body.velocity, body.angle}, ship.controls, tick_seconds);
    body.velocity = motion.velocity;
    body.angle = motion.heading;
}

void leave_trail(const StepContext& stage, const Ship& ship) {
    constexpr std::size_t most_crumbs = 200;
    const MessagingRules& rules = stage.rules().signals;
    ai::BreadcrumbTrail& trail = stage.world.players[index_of(*ship.seat)].trail;
    if (ship.controls.thrust != 0 && type_of(ship, stage.content).perks.noise == 1)
        trail.drop(stage.world.torus, {ship.body.at, stage.world.now}, rules.crumb_spacing,
                   most_crumbs);
    trail.forget_before(stage.world.now - rules.crumb_life);
}

void note_practice(const Ship& ship, ControlUsage& practice) {
    if (ship.controls.turn != 0 || ship.aim) practice.turned += Ticks{1};
    if (ship.controls.thrust > 0) practice.burned += Ticks{1};
    if (ship.shield.raised) practice.shielded += Ticks{1};
}

void run_shield(const StepContext& stage, Ship& ship, const AbilityDefs& abilities, bool wanted) {
    ShieldState& shield = ship.shield;
    if (shield.charge <= 0) shield.exhausted = true;
    if (shield.charge >= usable_charge && !wanted) shield.exhausted = false;
    // A shield pickup costs no charge, so holding the key while one is active wastes nothing.
    const bool raised = wanted && abilities.shield > 0 && !shield.exhausted &&
                        !ship.has(PickupKind::Shield, stage.world.now);
    if (raised && !shield.raised) stage.report(event::ShieldRaised{ship.owner(), ship.body.at});
    shield.raised = raised;
    const float rate = raised ? -1 / abilities.shield : 1 / abilities.shield_recharge;
    shield.charge = std::clamp(shield.charge + rate * tick_seconds, 0.0f, 1.0f);
}

void recharge_deflector(Ship& ship, const AbilityDefs& abilities, Ticks now) {
    if (ship.deflector == abilities.deflector ||
        now - ship.deflector_changed < abilities.deflector_recharge)
        return;
    ++ship.deflector;
    ship.deflector_changed = now;
}

void jump(const StepContext& stage, Ship& ship, const AbilityDefs& abilities) {
    if (abilities.hyperspace == Ticks{} || stage.world.now < ship.hyperspace_ready) return;
    const Point to = hyperspace_exit(stage, ship);
    stage.report(event::HyperspaceJumped{ship.owner(), ship.body.at, to});
    ship.body.at = to;
    if (PlayerState* player = stage.tally(ship.seat)) ++player->practice.jumps;
    ship.body.velocity = {};
    ship.hyperspace_ready = stage.world.now + abilities.hyperspace;
}

}  // namespace

void fly(const StepContext& stage, Ship& ship, const Command& command) {
    const ShipType& type = type_of(ship, stage.content);
    ship.came_from = ship.body.at;
    ship.pennant = command.pennant;
    ship.manoeuvring = command.manoeuvring;
    if (stage.world.now < ship.ramming_until) {
        // A ramming ship cannot steer.
        ship.controls = {.thrust = 1};
        ship.body.velocity = direction(ship.body.angle) * stage.rules().gadget(Gadget::Ram).speed;
    } else {
        run_engines(
            ship,
            command.sprint && !ship.gun.is_attacking() ? sprinting(type.handling) : type.handling,
            command.controls);
    }
    recharge_deflector(ship, type.abilities, stage.world.now);
    if (ship.seat) {
        leave_trail(stage, ship);
        note_practice(ship, stage.world.players[index_of(*ship.seat)].practice);
    }
    run_shield(stage, ship, type.abilities, command.ability == Ability::Shield);
    if (command.ability == Ability::Hyperspace) jump(stage, ship, type.abilities);
    if (command.ability == Ability::Leave && !ship.seat) {
        stage.report(event::ShipLeft{ship});
        ship.health = 0;
    }
}

}  // namespace toroids
