#include "brains/actions/travel.hpp"

#include "brains/actions/breaching.hpp"
#include "toroids/ai/steering/pipeline.hpp"

namespace toroids {
namespace {

// Returns the gate that the ship is queueing at: the next on its route, or the one that its squad
// is passing.
std::optional<ai::Crossing> current_gate_crossing(const AgentContext& agent) {
    const TerrainRules& rules = agent.rules.terrain;
    const Point at = agent.ship.body.at;
    // A ship that is giving way keeps its place in the queue, even if it has had to move far aside.
    const float range =
        rules.gate_queue * (agent.coordination.gate_signal == ai::Signal::GiveWay ? 1.5f : 1);
    if (const auto ahead = ai::next_crossing(agent.space, agent.level_map.gates,
                                             agent.mind.path.navigator.plan.route, at, range))
        return ahead;
    const auto squad_crossing =
        agent.coordination.squad_role ? agent.coordination.squad_role->crossing : std::nullopt;
    const auto crossing = squad_crossing ? squad_crossing : agent.mind.path.crossing;
    if (!crossing) return std::nullopt;
    // The ship holds its cell a little way beyond the gate, so that the next keeps its distance.
    const float distance = crossing->distance(agent.space, agent.level_map.gates, at);
    return distance > -2 * rules.gate_cell && distance < (squad_crossing ? range : 0)
               ? crossing
               : std::nullopt;
}

void queue_at_gate(const ActionContext& agent, const ai::Limits& limits, Intent& intent) {
    intent.crossing = agent.path().crossing = current_gate_crossing(agent);
    if (!intent.crossing) return;
    if (agent.coordination.gate_signal == ai::Signal::Wait) {
        intent.steering = ai::match_velocity(agent.self(), {}, limits);
    } else if (agent.coordination.gate_signal == ai::Signal::GiveWay) {
        const float side = 0.65f * agent.rules.terrain.gate_queue;
        const Point holding_point =
            ai::holding_point(agent.level_map.terrain(), agent.level_map.gates, *intent.crossing,
                              side, side, agent.self().radius);
        intent.steering = ai::arrive(agent.space, agent.self(), {holding_point}, limits);
    }
}

ai::CarActuator car_actuator_of(const AgentContext& agent) {
    return {.space = agent.space,
            .self = agent.self(),
            .heading = agent.ship.body.angle,
            .motor = agent.type.handling.motor,
            .tick = agent.update_seconds};
}

// The pipeline's decomposer. Returns the goal itself, or a point on the route a full turn ahead.
ai::SteeringGoal next_subgoal(const AgentContext& agent, ai::Navigator& navigator,
                              ai::SteeringGoal goal) {
    if (navigator.is_direct()) return goal;
    const ai::Motor& motor = agent.type.handling.motor;
    const Point at = agent.ship.body.at;
    ai::Route& route = navigator.plan.route;
    return {ai::follow(agent.space, route, agent.self(), ai::PathFollowing::Nearest,
                       1.6f * motor.turn_radius),
            ai::cornering_speed(agent.space, route, at, goal.speed, motor.forward / 3)};
}

// Runs the steering pipeline. The calling action is the targeter, as it has already chosen the
// goal. With a null navigator, the ship heads straight for that goal.
ai::Controls run_steering_pipeline(const AgentContext& agent, const ai::SteeringGoal& goal,
                                   ai::Navigator* navigator) {
    constexpr float margin = 14;
    const AgentContext::MoverList solids =
        agent.type.handling.ploughs ? AgentContext::MoverList{} : agent.obstacles();
    // An escort moves with the ship that it escorts, so that ship does not slow down for it.
    const AgentContext::MoverList allies =
        agent.is_escorted() ? AgentContext::MoverList{} : agent.allies();
    return ai::steer(
        agent.space, [&] { return goal; },
        [&](const ai::SteeringGoal& final_goal) {
            return navigator ? next_subgoal(agent, *navigator, final_goal) : final_goal;
        },
        car_actuator_of(agent), agent.debug,
        ai::AvoidWallConstraint{agent.space, agent.level_map.walls(), 2},
        ai::AvoidObstacleConstraint{agent.space, solids, margin},
        ai::SlowDownConstraint{agent.space, allies});
}

}  // namespace

ai::Clearance clearance_for(const AgentContext& agent) {
    const float radius = agent.self().radius;
    return {radius + 1, 2.2f * radius + agent.type.handling.motor.turn_radius / 2};
}

Vec2 follow_route(const AgentContext& agent, const ai::Route& route, Point next,
                  ai::Limits limits) {
    const Mover self = agent.self();
    // A ship that must turn round to brake needs far longer to do it.
    const float braking =
        agent.type.handling.motor.can_strafe() ? limits.planned_braking() : limits.acceleration / 6;
    limits.speed =
        std::min(cornering_speed(agent.space, route, self.at, limits.speed, braking),
                 self.radius + std::sqrt(2 * braking * distance_left(agent.space, route, self.at)));
    return ai::seek(agent.space, self, next, limits);
}

void travel(const ActionContext& agent, Point goal, Vec2 direct_steering, const ai::Limits& limits,
            Intent& intent) {
    ai::Navigator& navigator = agent.path().navigator;
    const Mover self = agent.self();
    const ai::Motor& motor = agent.type.handling.motor;
    const Point next = navigate(agent.level_map.nav_map, navigator, self, goal,
                                clearance_for(agent), agent.brain.wayfinding, agent.now);
    intent.travelling = true;
    intent.destination = agent.space.displacement(self.at, goal);
    if (motor.is_car()) {
        intent.controls = run_steering_pipeline(agent, {goal, limits.speed}, &navigator);
        return;
    }

    intent.steering = direct_steering;
    if (!navigator.is_direct())
        intent.steering = follow_route(agent, navigator.plan.route, next, limits);
    if (navigator.is_lost() && breach(agent, goal, limits, intent)) return;
    // Players' ships and flocking ships do not queue at gates.
    if (!agent.level_map.gates.empty() && motor.can_strafe() && !agent.ship.seat &&
        agent.senses.neighbours == 0)
        queue_at_gate(agent, limits, intent);
}

ai::Controls controls_for(const AgentContext& agent, const Intent& intent) {
    if (intent.controls) return *intent.controls;
    const ai::Motor& motor = agent.type.handling.motor;
    if (!motor.is_car())
        return ai::drive(motor, agent.ship.body.angle, intent.steering, intent.facing,
                         agent.update_seconds);
    // A car-like ship cannot thrust sideways, so it heads for where the steering would have sent
    // it.
    const Vec2 desired_velocity =
        limited(agent.ship.body.velocity + intent.steering * agent.limits(1).response,
                agent.type.handling.top_speed);
    const Vec2 offset =
        unit(desired_velocity, direction(agent.ship.body.angle)) * (3 * motor.turn_radius);
    return run_steering_pipeline(
        agent,
        {agent.space.moved(agent.ship.body.at,
                           limited(offset, 0.4f * agent.space.shortest_period())),
         length(desired_velocity)},
        nullptr);
}

}  // namespace toroids
