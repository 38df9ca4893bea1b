#include "brains/actions/travel.hpp"

#include "toroids/ai/steering/pipeline.hpp"

namespace toroids {
namespace {

ai::Clearance room_for(const AgentContext& s) {
    const float radius = s.self().radius;
    return {radius + 1, 2.2f * radius + s.type.handling.motor.turn_radius / 2};
}

// Returns the gate that the ship is queueing at: the next on its route, or the one that its squad
// is passing.
std::optional<ai::Crossing> gate_at_hand(const AgentContext& s) {
    const TerrainRules& rules = s.rules.terrain;
    const Point at = s.ship.body.at;
    // A ship that is giving way keeps its place in the queue, even if it has had to move far aside.
    const float range =
        rules.gate_queue * (s.briefing.signal == ai::TrafficSignal::GiveWay ? 1.5f : 1);
    if (const auto ahead =
            ai::next_crossing(s.torus, s.chart.gates, s.mind.path.navigator.plan.route, at, range))
        return ahead;
    const auto squads = s.briefing.posting ? s.briefing.posting->crossing : std::nullopt;
    const auto crossing = squads ? squads : s.mind.path.crossing;
    if (!crossing) return std::nullopt;
    // The ship holds its cell a little way beyond the gate, so that the next keeps its distance.
    const float distance = crossing->distance(s.torus, s.chart.gates, at);
    return distance > -2 * rules.gate_cell && distance < (squads ? range : 0) ? crossing
                                                                              : std::nullopt;
}

void take_turn_at_gate(const ActionContext& s, const ai::Limits& limits, Intent& intent) {
    intent.crossing = s.path().crossing = gate_at_hand(s);
    if (!intent.crossing) return;
    if (s.briefing.signal == ai::TrafficSignal::Wait) {
        intent.steering = ai::match_velocity(s.self(), {}, limits);
    } else if (s.briefing.signal == ai::TrafficSignal::GiveWay) {
        const float side = 0.65f * s.rules.terrain.gate_queue;
        const Point lay_by = ai::lay_by(s.chart.terrain(), s.chart.gates, *intent.crossing, side,
                                        side, s.self().radius);
        intent.steering = ai::arrive(s.torus, s.self(), {lay_by}, limits);
    }
}

ai::CarActuator car_of(const AgentContext& s) {
    return {.torus = s.torus,
            .self = s.self(),
            .heading = s.ship.body.angle,
            .motor = s.type.handling.motor,
            .tick = s.turn_seconds};
}

// The pipeline's decomposer. Returns the goal itself, or a point on the route a full turn ahead.
ai::SteeringGoal next_stage(const AgentContext& s, ai::Navigator& navigator,
                            ai::SteeringGoal goal) {
    if (navigator.is_direct()) return goal;
    const ai::Motor& motor = s.type.handling.motor;
    const Point at = s.ship.body.at;
    ai::Route& route = navigator.plan.route;
    return {
        ai::follow(s.torus, route, s.self(), ai::PathFollowing::Nearest, 1.6f * motor.turn_radius),
        ai::cornering_speed(s.torus, route, at, goal.speed, motor.forward / 3)};
}

// Runs the steering pipeline. The calling action is the targeter, as it has already chosen the
// goal. With a null navigator, the ship heads straight for that goal.
ai::Controls through_pipeline(const AgentContext& s, const ai::SteeringGoal& goal,
                              ai::Navigator* navigator) {
    constexpr float margin = 14;
    const AgentContext::MoverList solids =
        s.type.handling.ploughs ? AgentContext::MoverList{} : s.solids();
    // An escort moves with the ship that it escorts, so that ship does not slow down for it.
    const AgentContext::MoverList allies = s.is_escorted() ? AgentContext::MoverList{} : s.allies();
    return ai::steer(
        s.torus, [&] { return goal; },
        [&](const ai::SteeringGoal& whole) {
            return navigator ? next_stage(s, *navigator, whole) : whole;
        },
        car_of(s), s.debug, ai::AvoidWallConstraint{s.torus, s.chart.walls(), 2},
        ai::AvoidObstacleConstraint{s.torus, solids, margin},
        ai::SlowDownConstraint{s.torus, allies});
}

}  // namespace

void travel(const ActionContext& s, Point goal, Vec2 direct, const ai::Limits& limits,
            Intent& intent) {
    ai::Navigator& navigator = s.path().navigator;
    const Mover self = s.self();
    const ai::Motor& motor = s.type.handling.motor;
    const Point next =
        navigate(s.chart.map, navigator, self, goal, room_for(s), s.brain.wayfinding, s.now);
    intent.travelling = true;
    if (motor.is_car()) {
        intent.controls = through_pipeline(s, {goal, limits.speed}, &navigator);
        return;
    }

    intent.steering = direct;
    if (!navigator.is_direct()) {
        // A ship that must turn round to brake needs far longer to do it.
        const float braking =
            motor.can_strafe() ? limits.planned_braking() : limits.acceleration / 6;
        const ai::Route& route = navigator.plan.route;
        ai::Limits careful = limits;
        careful.speed =
            std::min(cornering_speed(s.torus, route, self.at, limits.speed, braking),
                     self.radius + std::sqrt(2 * braking * distance_left(s.torus, route, self.at)));
        intent.steering = ai::seek(s.torus, self, next, careful);
    }
    // Players' ships and flocking ships do not queue at gates.
    if (!s.chart.gates.empty() && motor.can_strafe() && !s.ship.seat && s.senses.neighbours == 0)
        take_turn_at_gate(s, limits, intent);
}

ai::Controls controls_for(const AgentContext& s, const Intent& intent) {
    if (intent.controls) return *intent.controls;
    const ai::Motor& motor = s.type.handling.motor;
    if (!motor.is_car())
        return ai::drive(motor, s.ship.body.angle, intent.steering, intent.face, s.turn_seconds);
    // A car-like ship cannot thrust sideways, so it heads for where the steering would have sent
    // it.
    const Vec2 wanted = limited(s.ship.body.velocity + intent.steering * s.limits(1).response,
                                s.type.handling.top_speed);
    const Vec2 way = unit(wanted, direction(s.ship.body.angle)) * (3 * motor.turn_radius);
    return through_pipeline(
        s,
        {s.torus.moved(s.ship.body.at,
                       limited(way, 0.4f * std::min(s.torus.size().x, s.torus.size().y))),
         length(wanted)},
        nullptr);
}

}  // namespace toroids
