// Non-combat movement actions: stopping, wandering, patrolling, collecting and following trails.
#include <array>

#include "brains/actions/action_def.hpp"
#include "brains/actions/patrol.hpp"
#include "brains/actions/tactical_positions.hpp"
#include "brains/actions/travel.hpp"
#include "toroids/ai/steering/avoidance.hpp"

namespace toroids::actions {
namespace {

// Brakes to a standstill.
void stop(const ActionContext& agent, const ActionSettings& /*settings*/, Intent& intent) {
    intent.steering = ai::match_velocity(agent.self(), {}, agent.limits(1));
}

// Does nothing. It is for a tree node that only takes time or makes a call while another steers.
void wait(const ActionContext& /*agent*/, const ActionSettings& /*settings*/, Intent& intent) {
    intent.waiting = true;
}

// Makes the enemy the ship's focus, and faces it if the ship can strafe.
void face_enemy(const ActionContext& agent, const ActionSettings& /*settings*/, Intent& intent) {
    if (const auto enemy = agent.enemy()) focus_on(agent, *enemy, intent);
}

// Stops, and turns on the spot to look round.
void scan(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    stop(agent, settings, intent);
    intent.facing = agent.ship.body.angle + degrees(90);
}

// Resets the wander state, so that wandering starts along the ship's heading.
void start_wandering(const ActionContext& agent) {
    agent.state<ai::Wander>() = {.course = agent.ship.body.angle};
}

// Faces a moving ship along its velocity, if it can strafe and no action has set its facing.
void face_velocity(const ActionContext& agent, Intent& intent) {
    if (!intent.facing && agent.type.handling.motor.can_strafe() &&
        length(agent.ship.body.velocity) > agent.self().radius)
        intent.facing = angle_of(agent.ship.body.velocity);
}

// Proposes the pickup that the ship wants, with the flight time to it.
std::optional<ActionTargetProposal> propose_pickup(const ActionContext& agent,
                                                   const ActionSettings& /*settings*/) {
    const auto pickup = agent.pickup();
    if (!pickup) return agent.refuse(ActionExclusionReason::NoPickup);
    const auto& seen = agent.percept().pickup;
    return ActionTargetProposal{seen ? Target(seen->id) : Target(), seconds_to(agent, pickup->at)};
}

// Pursues the wanted pickup, and succeeds once the ship has collected any pickup.
void collect(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    constexpr float lead_seconds = 3;
    const auto pickup = agent.pickup();
    if (agent.ship.last_pickup > agent.invocation.started_at) intent.status = ai::Status::Success;
    if (!pickup) return;
    intent.to_go = seconds_to(agent, pickup->at);
    intent.follows_squad = false;  // The ship leaves any slot that an outer state was keeping.
    // The ship slows enough to make the last turn, but flies through the pickup without stopping.
    ai::Limits limits = agent.limits(settings.speed);
    limits.speed =
        std::min(limits.speed, length(pickup->velocity) + 90 +
                                   agent.space.distance(agent.ship.body.at, pickup->at) / 2);
    travel(agent, pickup->at, ai::pursue(agent.space, agent.self(), *pickup, limits, lead_seconds),
           limits, intent);
    focus_on(agent, *pickup, intent);
}

// Resets the patrol and wander states, but keeps the ship's progress along its route.
void start_patrol(const ActionContext& agent) {
    start_wandering(agent);
    auto& patrol_state = agent.state<PatrolState>();
    patrol_state = {.waypoint_index = patrol_state.waypoint_index};
}

// Follows the ship's patrol route, or flies from beacon to beacon. With neither, the ship wanders.
void patrol(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const Mover self = agent.self();
    const auto enemy = agent.enemy();
    AgentContext::MoverList obstacles = agent.obstacles();
    for (const Mover& ally : agent.allies()) obstacles.push_back(ally);
    const PatrolQuery query{
        .at = self.at,
        .arrival_radius = 2 * self.radius + agent.type.handling.motor.turn_radius / 2,
        .route = agent.ship.route,
        .point_of_interest = enemy ? std::optional(enemy->at) : std::nullopt,
        .unreachable_waypoint = agent.mind.path.navigator.lost_to(),
        .obstacles = obstacles};
    auto& patrol_state = agent.state<PatrolState>();
    const auto leg = next_patrol_leg(agent.level_map, patrol_state, query, agent.random());
    if (!leg) {
        wander(agent, settings, intent);
        return;
    }
    if (leg->is_last && patrol_state.arrived) {
        stop(agent, settings, intent);
        return;
    }
    const ai::Limits limits = agent.limits(settings.speed);
    travel(agent, leg->to, ai::seek(agent.space, self, leg->to, limits), limits, intent);
    face_velocity(agent, intent);
}

// Flies to the level's goal, or stays beside the escorted ship if there is one.
void advance(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    if (const auto& escortee = agent.percept().follow_target) {
        // It is the escorted ship that must reach the goal, so this ship keeps a little way from
        // it.
        const Mover ship = agent.extrapolate(escortee->first);
        const Vec2 from_escortee =
            unit(agent.space.displacement(ship.at, agent.ship.body.at), {1, 0}) *
            (ship.radius + 4 * agent.self().radius);
        go_to(agent, {agent.space.moved(ship.at, from_escortee), ship.velocity}, settings, intent);
        return;
    }
    if (!agent.level_map.goal) return;
    const Mover goal{agent.level_map.goal->centre, {}, agent.level_map.goal->radius};
    const ai::Limits limits = agent.limits(settings.speed);
    travel(agent, goal.at, ai::arrive(agent.space, agent.self(), goal, limits), limits, intent);
    focus_on(agent, goal, intent);
}

// Flies straight along `course`, which is given for a ship going right and is mirrored for one
// going left.
void fly(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    Vec2 desired_direction = direction(settings.course);
    Angle& heading = agent.state<ai::Wander>().course;
    if (direction(heading).x < 0) desired_direction.x = -desired_direction.x;
    const Angle course = clear_course(agent.level_map, agent.self(), angle_of(desired_direction),
                                      4 * agent.self().radius);
    if (direction(course).x * desired_direction.x < 0) heading = ai::half_turn - heading;
    const ai::Limits limits = agent.limits(settings.speed);
    intent.steering = ai::match_velocity(agent.self(), direction(course) * limits.speed, limits);
}

struct BreadcrumbTrackingMemory {
    Ticks last_reached{-1};  ///< When the last breadcrumb that the ship reached was dropped.
};

// Follows a player's breadcrumb trail, and stops if it senses no new breadcrumb.
void track(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const auto breadcrumb = next_breadcrumb(agent);
    if (!breadcrumb) {
        stop(agent, settings, intent);
        return;
    }
    if (agent.space.distance(agent.ship.body.at, breadcrumb->at) < agent.self().radius)
        agent.state<BreadcrumbTrackingMemory>().last_reached = breadcrumb->dropped;
    // The ship had a clear line to the breadcrumb when it sensed it, so it needs no pathfinding.
    intent.steering =
        ai::seek(agent.space, agent.self(), breadcrumb->at, agent.limits(settings.speed));
    focus_on(agent, {breadcrumb->at}, intent);
}

// Backs away while turning. A car-like ship cannot turn at rest, so only this gets it out of a
// corner.
void reverse(const ActionContext& /*agent*/, const ActionSettings& /*settings*/, Intent& intent) {
    intent.controls = {.thrust = -1, .turn = 1};
}

// Warps out of the level.
void leave(const ActionContext& /*agent*/, const ActionSettings& /*settings*/, Intent& intent) {
    intent.ability = ShipAbility::Leave;
}

constexpr auto movement_action_rows = std::to_array<ShipActionCallbacks>({
    {.name = "stop", .update = stop},
    {.name = "wait", .update = wait},
    {.name = "face_enemy", .update = face_enemy},
    {.name = "scan", .update = scan},
    {.name = "wander", .settings = {"speed"}, .update = wander, .enter = start_wandering},
    {.name = "collect", .settings = {"speed"}, .update = collect, .propose = propose_pickup},
    {.name = "patrol", .settings = {"speed"}, .update = patrol, .enter = start_patrol},
    {.name = "advance", .settings = {"speed"}, .update = advance},
    {.name = "fly", .settings = {"speed", "course"}, .update = fly},
    {.name = "track", .settings = {"speed"}, .update = track},
    {.name = "reverse", .update = reverse},
    {.name = "leave", .update = leave},
});

}  // namespace

void wander(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    constexpr Angle max_turn_rate = degrees(50);
    const ai::Limits limits = agent.limits(settings.speed);
    auto& state = agent.state<ai::Wander>();
    Angle& course = state.course;
    course = clear_course(agent.level_map, agent.self(), course,
                          limits.speed + agent.type.handling.motor.turn_radius);
    // A ship that is stuck in a pocket of rocks turns its course until it finds the way out.
    const Mover self = agent.self();
    if (length(self.velocity) < limits.speed / 4 &&
        ai::first_threat(agent.space, {self.at, direction(course) * limits.speed, self.radius},
                         agent.obstacles(), {.horizon = 0.5f, .margin = self.radius}))
        course = wrapped(course + agent.type.handling.motor.turn_rate * (agent.update_seconds / 2));
    intent.steering = ai::wander(agent.space, agent.self(), state, max_turn_rate,
                                 agent.update_seconds, agent.random(), limits);
    if (!intent.facing && agent.type.handling.motor.can_strafe()) intent.facing = course;
}

std::optional<ai::Breadcrumb> next_breadcrumb(const AgentContext& agent) {
    const auto& breadcrumb = agent.percept().breadcrumb;
    return breadcrumb && breadcrumb->dropped >
                             agent.mind.action_states.get<BreadcrumbTrackingMemory>().last_reached
               ? breadcrumb
               : std::nullopt;
}

std::span<const ShipActionCallbacks> movement_actions() { return movement_action_rows; }

}  // namespace toroids::actions
