#include "toroids/ai/groups/marching.hpp"

#include "marching_steps.hpp"
#include "toroids/ai/steering/avoidance.hpp"
#include "toroids/ai/steering/blending.hpp"

namespace toroids::ai {
namespace {

// The anchor uses this fraction of the members' thrust, and leaves them the rest for keeping to
// their slots.
constexpr float effort = 0.45f;
constexpr float slowest_pace = 0.25f;
// The anchor's speed is capped at its distance to the goal divided by this, so that it does not
// overshoot.
constexpr float approach_seconds = 1.1f;
constexpr Angle fastest_wheel = degrees(110);
constexpr std::size_t most_crumbs = 200;

// Whether a virtual body plans at its full width. Once it has had to squeeze, it keeps planning
// narrow until the straight path is wide enough again. It also squeezes when nearing a goal that is
// too close to a wall for its full width.
bool goes_whole(Formation& formation, const FormationContext& march, Point goal, float half_width) {
    if (march.drill.movement != MovementPolicy::Body) return false;
    const Terrain& terrain = march.map.terrain;
    const Segment way{formation.anchor.at, terrain.torus.displacement(formation.anchor.at, goal)};
    if (formation.passing == ChokepointPhase::No && terrain.is_open(way, half_width)) {
        formation.squeezed = false;
    } else if (length(way.span) < 3 * half_width &&
               gap_at(terrain.torus, goal, terrain.walls) < half_width) {
        formation.squeezed = true;
    }
    return !formation.squeezed;
}

// The velocity that would take the anchor to its goal.
Vec2 wanted_velocity(Formation& formation, const FormationContext& march,
                     const FormationGoal& orders, float radius) {
    if (!orders.goal) {
        formation.navigator = {};
        return {};
    }
    const Torus& torus = march.map.terrain.torus;
    const float whole = formation.half_width() + radius;
    const bool as_body = goes_whole(formation, march, orders.goal->at, whole);
    const Clearance room{as_body ? whole : 1.2f * radius,
                         as_body ? whole : std::clamp(whole, 3 * radius, 5 * radius)};
    Navigator& navigator = formation.navigator;
    const Point aim = navigate(march.map, navigator, formation.anchor, orders.goal->at, room,
                               march.drill.wayfinding, march.now);
    if (as_body && navigator.is_lost()) {
        formation.squeezed = true;
        navigator = {};
        return formation.cruise;
    }

    const float straggling = (formation.error - radius) / (3 * radius);
    const float pace = orders.speed * std::clamp(1 - straggling, slowest_pace, 1.0f);
    const float braking = effort * march.limits.planned_braking();
    const Route& route = navigator.plan.route;
    float speed = cornering_speed(torus, route, formation.anchor.at, pace, braking);
    const float left = distance_left(torus, route, formation.anchor.at);
    if (orders.stops)
        speed = std::min({speed, std::sqrt(2 * braking * left), left / approach_seconds});
    const Vec2 carried = navigator.is_direct() ? orders.goal->velocity : Vec2{};
    return limited(unit(torus.displacement(formation.anchor.at, aim)) * speed + carried, pace);
}

void move_anchor(Formation& formation, const FormationContext& march, const FormationGoal& orders,
                 float radius) {
    const Terrain& terrain = march.map.terrain;
    const Limits gentle{orders.speed, 2 * effort * march.limits.planned_braking(),
                        march.limits.response};
    const Mover body{formation.anchor.at, formation.cruise};
    Vec2 push = match_velocity(body, wanted_velocity(formation, march, orders, radius), gentle);
    if (march.drill.movement == MovementPolicy::Body) {
        constexpr AvoidanceParams early{.horizon = 2.5f};
        const float half_depth = formation.depth() / 2;
        const Mover whole{terrain.torus.moved(body.at, direction(formation.heading) * -half_depth),
                          body.velocity, length(Vec2{half_depth, formation.half_width()}) + radius};
        push = blend_by_priority(
            {avoid(terrain.torus, whole, march.obstacles, early, gentle.acceleration), push},
            gentle.acceleration);
    }
    formation.cruise += push * march.seconds;

    if (is_led(formation, march.drill, orders)) return;
    const Vec2 step = formation.cruise * march.seconds;
    if (const auto hit = cast_walls(terrain.torus, {body.at, step}, radius, terrain.walls))
        formation.cruise -= hit->normal * dot(formation.cruise, hit->normal);
    formation.anchor = {terrain.torus.moved(body.at, formation.cruise * march.seconds),
                        formation.cruise};
}

// Turns the formation no faster than its outermost ship can fly round. Returns the turn per second.
Angle wheel(Formation& formation, const FormationContext& march, const FormationGoal& orders,
            float radius) {
    const bool moving =
        !is_settling(formation, march, orders, radius) && length(formation.cruise) > radius / 2;
    const Angle wanted =
        orders.face.value_or(moving ? angle_of(formation.cruise) : formation.heading);
    const float spare =
        std::max(march.limits.speed - length(formation.cruise), slowest_pace * march.limits.speed);
    const Angle most = formation.bends
                           ? fastest_wheel
                           : std::min(fastest_wheel, Angle{spare / (formation.reach() + radius)});
    const Angle rate = std::clamp(
        turn_between(formation.heading, wanted) / (2 * march.limits.response), -most, most);
    formation.heading = wrapped(formation.heading + rate * march.seconds);
    return rate;
}

// Drops the crumbs ahead of an anchor that has moved backwards, or a column would fold up behind
// it.
void cut_back_trail(Formation& formation, const Torus& torus) {
    auto& crumbs = formation.trail.crumbs;
    while (!crumbs.empty() && dot(torus.displacement(formation.anchor.at, crumbs.back().at),
                                  direction(formation.heading)) > 0)
        crumbs.pop_back();
}

// The anchor jumps back when a new leader takes over, since that ship is behind the old leader.
void take_lead(Formation& formation, const Torus& torus, const Mover& leader) {
    const bool jumped = torus.distance(formation.anchor.at, leader.at) > leader.radius;
    formation.anchor = {leader.at, leader.velocity};
    if (jumped) cut_back_trail(formation, torus);
}

}  // namespace

bool is_settling(const Formation& formation, const FormationContext& march,
                 const FormationGoal& orders, float radius) {
    if (orders.ward) return false;
    return !orders.goal ||
           (orders.stops && orders.goal->velocity == Vec2{} &&
            march.map.terrain.torus.distance(formation.anchor.at, orders.goal->at) < 2 * radius);
}

bool is_led(const Formation& formation, const FormationPolicy& drill, const FormationGoal& orders) {
    const bool virtual_anchor =
        drill.movement == MovementPolicy::Anchor || drill.movement == MovementPolicy::Body;
    return !virtual_anchor && !orders.ward && formation.passing != ChokepointPhase::Rallying &&
           formation.leader == formation.posts.front().agent &&
           formation.posts.front().offset == Vec2{};
}

void march(Formation& formation, const FormationContext& march, FormationGoal orders) {
    const Torus& torus = march.map.terrain.torus;
    const float radius = std::ranges::max(march.members, {}, [](const Member& m) {
                             return m.mover.radius;
                         }).mover.radius;
    if (is_led(formation, march.drill, orders))
        take_lead(formation, torus, march.members.front().mover);

    pass_gates(formation, march, orders, radius);

    Angle turning;
    if (formation.passing != ChokepointPhase::Rallying) {
        if (orders.ward) {
            formation.anchor = {orders.ward->at, orders.ward->velocity};
            formation.cruise = orders.ward->velocity;
            formation.navigator = {};
        } else {
            move_anchor(formation, march, orders, radius);
        }
        turning = wheel(formation, march, orders, radius);
    }
    if (!orders.face && is_settling(formation, march, orders, radius))
        cut_back_trail(formation, torus);
    formation.trail.drop(torus, {formation.anchor.at, march.now}, radius, most_crumbs);
    set_stations(formation, march, orders, turning);
}

}  // namespace toroids::ai
