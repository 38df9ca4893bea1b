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
void stop(const ActionContext& s, const ActionSettings& /*settings*/, Intent& intent) {
    intent.steering = ai::match_velocity(s.self(), {}, s.limits(1));
}

// Does nothing. It is for a tree node that only takes time or makes a call while another steers.
void wait(const ActionContext& /*agent*/, const ActionSettings& /*settings*/, Intent& intent) {
    intent.waiting = true;
}

// Makes the enemy the ship's focus, and faces it if the ship can strafe.
void face_enemy(const ActionContext& s, const ActionSettings& /*settings*/, Intent& intent) {
    if (const auto enemy = s.enemy()) watch(s, *enemy, intent);
}

// Stops, and turns on the spot to look round.
void scan(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    stop(s, settings, intent);
    intent.face = s.ship.body.angle + degrees(90);
}

// Resets the wander state, so that wandering starts along the ship's heading.
void start_wandering(const ActionContext& s) {
    s.state<ai::Wander>() = {.course = s.ship.body.angle};
}

// Faces a moving ship along its velocity, if it can strafe and no action has set its facing.
void look_ahead(const ActionContext& s, Intent& intent) {
    if (!intent.face && s.type.handling.motor.can_strafe() &&
        length(s.ship.body.velocity) > s.self().radius)
        intent.face = angle_of(s.ship.body.velocity);
}

// Proposes the pickup that the ship wants, with the flight time to it.
std::optional<ActionProposal> offer_pickup(const ActionContext& s,
                                           const ActionSettings& /*settings*/) {
    const auto pickup = s.pickup();
    if (!pickup) return std::nullopt;
    const auto& seen = s.mind.perception.percept.pickup;
    return ActionProposal{seen ? Target(seen->id) : Target(), seconds_to(s, pickup->at)};
}

// Pursues the wanted pickup, and succeeds once the ship has collected any pickup.
void collect(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    constexpr float lead_seconds = 3;
    const auto pickup = s.pickup();
    if (s.ship.last_pickup > s.step.began) intent.status = ai::Status::Success;
    if (!pickup) return;
    intent.to_go = seconds_to(s, pickup->at);
    // The ship slows enough to make the last turn, but flies through the pickup without stopping.
    ai::Limits limits = s.limits(settings.speed);
    limits.speed = std::min(limits.speed, length(pickup->velocity) + 90 +
                                              s.torus.distance(s.ship.body.at, pickup->at) / 2);
    travel(s, pickup->at, ai::pursue(s.torus, s.self(), *pickup, limits, lead_seconds), limits,
           intent);
    watch(s, *pickup, intent);
}

// Resets the patrol and wander states, but keeps the ship's progress along its route.
void start_patrol(const ActionContext& s) {
    start_wandering(s);
    auto& tour = s.state<PatrolState>();
    tour = {.stop = tour.stop};
}

// Follows the ship's patrol route, or flies from beacon to beacon. With neither, the ship wanders.
void patrol(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const Mover self = s.self();
    const auto enemy = s.enemy();
    AgentContext::MoverList obstacles = s.solids();
    for (const Mover& ally : s.allies()) obstacles.push_back(ally);
    const PatrolQuery tourist{.at = self.at,
                              .reach = 2 * self.radius + s.type.handling.motor.turn_radius / 2,
                              .route = s.ship.route,
                              .interest = enemy ? std::optional(enemy->at) : std::nullopt,
                              .skip = s.mind.path.navigator.lost_to(),
                              .obstacles = obstacles};
    auto& tour = s.state<PatrolState>();
    const auto leg = next_leg(s.chart, tour, tourist, s.random());
    if (!leg) {
        wander(s, settings, intent);
        return;
    }
    if (leg->is_last && tour.arrived) {
        stop(s, settings, intent);
        return;
    }
    const ai::Limits limits = s.limits(settings.speed);
    travel(s, leg->to, ai::seek(s.torus, self, leg->to, limits), limits, intent);
    look_ahead(s, intent);
}

// Flies to the level's goal, or stays beside the escorted ship if there is one.
void advance(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    if (const auto& ward = s.mind.perception.percept.lead) {
        // It is the escorted ship that must reach the goal, so this ship keeps a little way from
        // it.
        const Mover ship = s.current(ward->first);
        const Vec2 out = unit(s.torus.displacement(ship.at, s.ship.body.at), {1, 0}) *
                         (ship.radius + 4 * s.self().radius);
        go_to(s, {s.torus.moved(ship.at, out), ship.velocity}, settings, intent);
        return;
    }
    if (!s.chart.goal) return;
    const Mover goal{s.chart.goal->centre, {}, s.chart.goal->radius};
    const ai::Limits limits = s.limits(settings.speed);
    travel(s, goal.at, ai::arrive(s.torus, s.self(), goal, limits), limits, intent);
    watch(s, goal, intent);
}

// Flies straight along `course`, which is given for a ship going right and is mirrored for one
// going left.
void fly(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    Vec2 way = direction(settings.course);
    Angle& heading = s.state<ai::Wander>().course;
    if (direction(heading).x < 0) way.x = -way.x;
    const Angle course = clear_course(s.chart, s.self(), angle_of(way), 4 * s.self().radius);
    if (direction(course).x * way.x < 0) heading = ai::half_turn - heading;
    const ai::Limits limits = s.limits(settings.speed);
    intent.steering = ai::match_velocity(s.self(), direction(course) * limits.speed, limits);
}

struct TrackState {
    Ticks last_reached{-1};  ///< When the last breadcrumb that the ship reached was dropped.
};

// Follows a player's breadcrumb trail, and stops if it senses no new breadcrumb.
void track(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const auto crumb = next_crumb(s);
    if (!crumb) {
        stop(s, settings, intent);
        return;
    }
    if (s.torus.distance(s.ship.body.at, crumb->at) < s.self().radius)
        s.state<TrackState>().last_reached = crumb->dropped;
    // The ship had a clear line to the breadcrumb when it sensed it, so it needs no pathfinding.
    intent.steering = ai::seek(s.torus, s.self(), crumb->at, s.limits(settings.speed));
    watch(s, {crumb->at}, intent);
}

// Backs away while turning. A car-like ship cannot turn at rest, so only this gets it out of a
// corner.
void reverse(const ActionContext& /*agent*/, const ActionSettings& /*settings*/, Intent& intent) {
    intent.controls = {.thrust = -1, .turn = 1};
}

// Warps out of the level.
void leave(const ActionContext& /*agent*/, const ActionSettings& /*settings*/, Intent& intent) {
    intent.ability = Ability::Leave;
}

constexpr auto roaming_rows = std::to_array<ActionDef>({
    {.name = "stop", .update = stop},
    {.name = "wait", .update = wait},
    {.name = "face_enemy", .update = face_enemy},
    {.name = "scan", .update = scan},
    {.name = "wander", .settings = {"speed"}, .update = wander, .enter = start_wandering},
    {.name = "collect", .settings = {"speed"}, .update = collect, .offer = offer_pickup},
    {.name = "patrol", .settings = {"speed"}, .update = patrol, .enter = start_patrol},
    {.name = "advance", .settings = {"speed"}, .update = advance},
    {.name = "fly", .settings = {"speed", "course"}, .update = fly},
    {.name = "track", .settings = {"speed"}, .update = track},
    {.name = "reverse", .update = reverse},
    {.name = "leave", .update = leave},
});

}  // namespace

void wander(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    constexpr Angle tightest_turn = degrees(50);
    const ai::Limits limits = s.limits(settings.speed);
    auto& state = s.state<ai::Wander>();
    Angle& course = state.course;
    course =
        clear_course(s.chart, s.self(), course, limits.speed + s.type.handling.motor.turn_radius);
    // A ship that is stuck in a pocket of rocks turns its course until it finds the way out.
    const Mover self = s.self();
    if (length(self.velocity) < limits.speed / 4 &&
        ai::first_threat(s.torus, {self.at, direction(course) * limits.speed, self.radius},
                         s.solids(), {.horizon = 0.5f, .margin = self.radius}))
        course = wrapped(course + s.type.handling.motor.turn_rate * (s.turn_seconds / 2));
    intent.steering =
        ai::wander(s.self(), state, tightest_turn, s.turn_seconds, s.random(), limits);
    if (!intent.face && s.type.handling.motor.can_strafe()) intent.face = course;
}

std::optional<ai::Breadcrumb> next_crumb(const AgentContext& s) {
    const auto& crumb = s.mind.perception.percept.crumb;
    return crumb && crumb->dropped > s.mind.action_states.get<TrackState>().last_reached
               ? crumb
               : std::nullopt;
}

std::span<const ActionDef> roaming() { return roaming_rows; }

}  // namespace toroids::actions
