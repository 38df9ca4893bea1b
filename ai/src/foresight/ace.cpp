#include "toroids/ai/foresight/ace.hpp"

namespace toroids::ai {

AceOutput Ace::fly(const AceInput& cockpit, const Manoeuvre& before, DebugSink debug) {
    const ForecastEnvironment& field = cockpit.field;
    const VehicleState& craft = cockpit.craft;
    const GunModel& cannon = cockpit.cannon;
    forecast_.update(field, cockpit.contacts, cockpit.bullets, debug);
    const auto aim = choose_aim(field, forecast_, craft.mover, craft.heading,
                                craft.model.motor.turn_rate, cannon);

    DesiredMotion wish = cockpit.wish;
    if (aim && cannon.arc < half_turn && !wish.velocity) wish.face = aim->bearing;
    AceOutput piloting{.evasion = evader_.choose(field, forecast_.contacts(), craft, wish, before,
                                                 cockpit.lookahead, debug)};

    // Fire at any target that the gun will point at, even while turning towards another.
    const auto [velocity, heading] = step_flight(craft.model, {craft.mover.velocity, craft.heading},
                                                 piloting.evasion.controls, field.tick);
    const Angle off_nose = aim ? turn_between(heading, aim->bearing) : Angle{};
    piloting.bearing = heading + std::clamp(off_nose, -cannon.arc, cannon.arc);
    piloting.fire = cannon.ready_in == 0 &&
                    would_count(field, forecast_,
                                cannon.fired(field, {craft.mover.at, velocity}, piloting.bearing));
    if (!aim) return piloting;

    piloting.target = forecast_.contacts()[aim->contact].mover;
    debug.dashes(Layer::Aim, Tone::Strong, craft.mover.at, aim->meeting);
    debug.cross(Layer::Aim, Tone::Strong, field.torus.moved(craft.mover.at, aim->meeting), 11);
    return piloting;
}

}  // namespace toroids::ai
