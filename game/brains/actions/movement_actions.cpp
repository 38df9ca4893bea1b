// Going places, with no enemy to think about.
#include <array>

#include "brains/actions/action_def.hpp"
#include "brains/actions/patrol.hpp"
#include "brains/actions/tactical_positions.hpp"
#include "brains/actions/travel.hpp"
#include "toroids/ai/steering/avoidance.hpp"

namespace toroids::actions {
namespace {

void stop(const ActionContext& s, const ActionSettings& /*settings*/, Intent& intent) {
    intent.steering = ai::match_velocity(s.self(), {}, s.limits(1));
}

// For a branch of a tree that only takes time, or makes a call, while another flies.
void wait(const ActionContext& /*s*/, const ActionSettings& /*settings*/, Intent& intent) {
    intent.waiting = true;
}

void face_enemy(const ActionContext& s, const ActionSettings& /*settings*/, Intent& intent) {
    if (const auto enemy = s.enemy()) watch(s, *enemy, intent);
}

void scan(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    stop(s, settings, intent);
    intent.face = s.ship.body.angle + degrees(90);
}

void start_wandering(const ActionContext& s) {
    s.state<ai::Wander>() = {.course = s.ship.body.angle};
}

void look_ahead(const ActionContext& s, Intent& intent) {
    if (!intent.face && s.type.handling.motor.can_strafe() &&
        length(s.ship.body.velocity) > s.self().radius)
        intent.face = angle_of(s.ship.body.velocity);
}

std::optional<ActionProposal> offer_pickup(const ActionContext& s,
                                           const ActionSettings& /*settings*/) {
    const auto pickup = s.pickup();
    if (!pickup) return std::nullopt;
    const auto& seen = s.mind.perception.percept.pickup;
    return ActionProposal{seen ? Target(seen->id) : Target(), seconds_to(s, pickup->at)};
}

void collect(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    constexpr float lead_seconds = 3;
    const auto pickup = s.pickup();
    if (s.ship.last_pickup > s.step.began) intent.status = ai::Status::Success;
    if (!pickup) return;
    intent.to_go = seconds_to(s, pickup->at);
    // Slow down enough to make the last turn, but fly through: there is no need to stop on it.
    ai::Limits limits = s.limits(settings.speed);
    limits.speed = std::min(limits.speed, length(pickup->velocity) + 90 +
                                              s.torus.distance(s.ship.body.at, pickup->at) / 2);
    travel(s, pickup->at, ai::pursue(s.torus, s.self(), *pickup, limits, lead_seconds), limits,
           intent);
    watch(s, *pickup, intent);
}

void start_patrol(const ActionContext& s) {
    start_wandering(s);
    auto& tour = s.state<PatrolState>();
    tour = {.stop = tour.stop};
}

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

void advance(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    if (const auto& ward = s.mind.perception.percept.lead) {
        // It is the ward that has to get there, so the place to be is a little way off it.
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

// The course is for a ship that is crossing to the right, and is mirrored for one going left.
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
    Ticks last_reached{-1};  ///< When the last crumb that the ship reached was dropped.
};

void track(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const auto crumb = next_crumb(s);
    if (!crumb) {
        stop(s, settings, intent);
        return;
    }
    if (s.torus.distance(s.ship.body.at, crumb->at) < s.self().radius)
        s.state<TrackState>().last_reached = crumb->dropped;
    // It could fly straight to the crumb when it smelt it, so it needs no route.
    intent.steering = ai::seek(s.torus, s.self(), crumb->at, s.limits(settings.speed));
    watch(s, {crumb->at}, intent);
}

// A car-like ship cannot turn at rest, so this is its only way out of a corner.
void reverse(const ActionContext& /*s*/, const ActionSettings& /*settings*/, Intent& intent) {
    intent.controls = {.thrust = -1, .turn = 1};
}

void leave(const ActionContext& /*s*/, const ActionSettings& /*settings*/, Intent& intent) {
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
    // Brought to a stop in a pocket of rocks, it turns until it finds the way out.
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
