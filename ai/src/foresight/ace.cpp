#include "toroids/ai/foresight/ace.hpp"

namespace toroids::ai {

AceOutput Ace::fly(const AceInput& input, const Manoeuvre& previous, DebugSink debug) {
    const ForecastEnvironment& environment = input.environment;
    const VehicleState& vehicle = input.vehicle;
    const GunModel& gun = input.gun;
    forecast_.update(environment, input.contacts, input.bullets, debug);
    const auto aim = choose_aim(environment, forecast_, vehicle.mover, vehicle.heading,
                                vehicle.model.motor.turn_rate, gun);

    DesiredMotion desired = input.desired;
    if (aim && gun.arc < half_turn && !desired.velocity) desired.face = aim->bearing;
    AceOutput output{.evasion = evasion_planner_.choose(environment, forecast_.contacts(), vehicle,
                                                        desired, previous, input.lookahead, debug)};

    // Fire at any target that the gun will point at, even while turning towards another.
    const auto [velocity, heading] =
        step_flight(vehicle.model, {vehicle.mover.velocity, vehicle.heading},
                    output.evasion.controls, environment.tick);
    const Angle off_nose = aim ? turn_between(heading, aim->bearing) : Angle{};
    output.bearing = heading + std::clamp(off_nose, -abs(gun.arc), abs(gun.arc));
    output.fire =
        gun.ready_in == 0 &&
        would_hit_target(environment, forecast_,
                         gun.fired(environment, {vehicle.mover.at, velocity}, output.bearing));
    if (!aim) return output;

    output.target = forecast_.contacts()[aim->contact].mover;
    debug.dashes(Layer::Aim, Tone::Strong, vehicle.mover.at, aim->intercept_offset);
    debug.cross(Layer::Aim, Tone::Strong,
                environment.space.moved(vehicle.mover.at, aim->intercept_offset), 11);
    return output;
}

}  // namespace toroids::ai
