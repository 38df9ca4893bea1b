#include "toroids/ai/foresight/ace.hpp"

#include "positioning.hpp"

namespace toroids::ai {

AceOutput Ace::fly(const AceInput& input, const Manoeuvre& previous, DebugSink debug) {
    const ForecastEnvironment& environment = input.environment;
    const VehicleState& vehicle = input.vehicle;
    const GunModel& gun = input.gun;
    const AimContext context{vehicle.invulnerable_for, input.rivals};
    forecast_.update(environment, input.contacts, input.bullets, debug);
    const auto aim = choose_aim(environment, forecast_, vehicle.mover, vehicle.heading,
                                vehicle.model.motor.turn_rate, gun, context);
    AceOutput output{.evasion = evasion_planner_.choose(environment, forecast_.contacts(), vehicle,
                                                        motion_for_aiming(input, forecast_, aim),
                                                        previous, input.lookahead, debug)};

    // Fire at any worthwhile target that the gun will point at, even while turning towards another.
    Motion firing{vehicle.mover.velocity, vehicle.heading};
    if (gun.order == FiringOrder::TurnThenFire)
        firing = step_flight(vehicle.model, firing, output.evasion.controls, environment.tick);
    const Angle off_nose = aim ? turn_between(firing.heading, aim->bearing) : Angle{};
    output.bearing = firing.heading + std::clamp(off_nose, -abs(gun.arc), abs(gun.arc));
    output.fire =
        gun.ready_in == 0 &&
        is_worth_firing(environment, forecast_, vehicle.mover,
                        gun.fired(environment, {vehicle.mover.at, firing.velocity}, output.bearing),
                        aim, context);
    if (!aim) return output;

    output.target = forecast_.contacts()[aim->contact].mover;
    debug.dashes(Layer::Aim, Tone::Strong, vehicle.mover.at, aim->intercept_offset);
    debug.cross(Layer::Aim, Tone::Strong,
                environment.space.moved(vehicle.mover.at, aim->intercept_offset), 11);
    return output;
}

}  // namespace toroids::ai
