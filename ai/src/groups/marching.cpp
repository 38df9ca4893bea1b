#include "toroids/ai/groups/marching.hpp"

#include <stdexcept>

#include "marching_steps.hpp"
#include "toroids/ai/steering/avoidance.hpp"
#include "toroids/ai/steering/blending.hpp"

namespace toroids::ai {
namespace {

// The anchor uses this fraction of the members' thrust, and leaves them the rest for keeping to
// their slots.
constexpr float anchor_thrust_fraction = 0.45f;
constexpr float min_pace_fraction = 0.25f;
// The anchor's speed is capped at its distance to the goal divided by this, so that it does not
// overshoot.
constexpr float approach_seconds = 1.1f;
constexpr Angle max_formation_turn_rate = degrees(110);
constexpr std::size_t max_trail_crumbs = 200;

// Whether a virtual body plans at its full width. Once it has had to squeeze, it keeps planning
// narrow until the straight path is wide enough again. It also squeezes when nearing a goal that is
// too close to a wall for its full width.
bool plans_at_full_width(Formation& formation, const FormationContext& context, Point goal,
                         float half_width) {
    if (context.policy.movement != Movement::Body) return false;
    const Terrain& terrain = context.map.terrain;
    const Segment way{formation.anchor.at, terrain.space.displacement(formation.anchor.at, goal)};
    if (formation.chokepoint_phase == ChokepointPhase::No && terrain.is_open(way, half_width)) {
        formation.squeezed = false;
    } else if (length(way.span) < 3 * half_width &&
               clearance_at(terrain.space, goal, terrain.walls) < half_width) {
        formation.squeezed = true;
    }
    return !formation.squeezed;
}

// The velocity that would take the anchor to its goal.
Vec2 desired_anchor_velocity(Formation& formation, const FormationContext& context,
                             const FormationGoal& goal, float radius) {
    if (!goal.goal) {
        formation.navigator = {};
        return {};
    }
    const Space& space = context.map.terrain.space;
    const float full_radius = formation.half_width() + radius;
    const bool as_body = plans_at_full_width(formation, context, goal.goal->at, full_radius);
    const Clearance clearance{
        as_body ? full_radius : 1.2f * radius,
        as_body ? full_radius : std::min(std::max(full_radius, 3 * radius), 5 * radius)};
    Navigator& navigator = formation.navigator;
    const Point aim = navigate(context.map, navigator, formation.anchor, goal.goal->at, clearance,
                               context.policy.pathfinding, context.now);
    if (as_body && navigator.is_lost()) {
        formation.squeezed = true;
        navigator = {};
        return formation.cruise;
    }

    const float straggling = (formation.error - radius) / (3 * radius);
    const float pace = goal.speed * std::clamp(1 - straggling, min_pace_fraction, 1.0f);
    const float braking = anchor_thrust_fraction * context.limits.planned_braking();
    const Route& route = navigator.plan.route;
    float speed = cornering_speed(space, route, formation.anchor.at, pace, braking);
    const float left = distance_left(space, route, formation.anchor.at);
    if (goal.stops)
        speed = std::min({speed, std::sqrt(2 * braking * left), left / approach_seconds});
    const Vec2 goal_velocity = navigator.is_direct() ? goal.goal->velocity : Vec2{};
    return limited(unit(space.displacement(formation.anchor.at, aim)) * speed + goal_velocity,
                   pace);
}

void move_anchor(Formation& formation, const FormationContext& context, const FormationGoal& goal,
                 float radius) {
    const Terrain& terrain = context.map.terrain;
    const Limits anchor_limits{goal.speed,
                               2 * anchor_thrust_fraction * context.limits.planned_braking(),
                               context.limits.response};
    const Mover body{formation.anchor.at, formation.cruise};
    Vec2 acceleration = match_velocity(
        body, desired_anchor_velocity(formation, context, goal, radius), anchor_limits);
    if (context.policy.movement == Movement::Body) {
        constexpr AvoidanceParams avoidance{.horizon = 2.5f};
        const float half_depth = formation.depth() / 2;
        const Mover virtual_body{
            terrain.space.moved(body.at, direction(formation.heading) * -half_depth), body.velocity,
            length(Vec2{half_depth, formation.half_width()}) + radius};
        acceleration = blend_by_priority({avoid(terrain.space, virtual_body, context.obstacles,
                                                avoidance, anchor_limits.acceleration),
                                          acceleration},
                                         anchor_limits.acceleration);
    }
    formation.cruise += acceleration * context.seconds;

    if (is_led(formation, context.policy, goal)) return;
    const Vec2 step = formation.cruise * context.seconds;
    if (const auto hit = cast_walls(terrain.space, {body.at, step}, radius, terrain.walls))
        formation.cruise -= hit->normal * dot(formation.cruise, hit->normal);
    formation.anchor = {
        terrain.space.clamped(terrain.space.moved(body.at, formation.cruise * context.seconds),
                              radius),
        formation.cruise};
}

// Turns the formation no faster than its outermost ship can fly round. Returns the turn per second.
Angle turn_formation(Formation& formation, const FormationContext& context,
                     const FormationGoal& goal, float radius) {
    const bool moving =
        !is_settling(formation, context, goal, radius) && length(formation.cruise) > radius / 2;
    const Angle wanted =
        goal.face.value_or(moving ? angle_of(formation.cruise) : formation.heading);
    const float spare = std::max(context.limits.speed - length(formation.cruise),
                                 min_pace_fraction * context.limits.speed);
    const Angle max_rate = formation.bends ? max_formation_turn_rate
                                           : std::min(max_formation_turn_rate,
                                                      Angle{spare / (formation.reach() + radius)});
    const Angle rate =
        std::clamp(turn_between(formation.heading, wanted) / (2 * context.limits.response),
                   -abs(max_rate), abs(max_rate));
    formation.heading = wrapped(formation.heading + rate * context.seconds);
    return rate;
}

// Drops the crumbs ahead of an anchor that has moved backwards, or a column would fold up behind
// it.
void trim_trail_ahead(Formation& formation, const Space& space) {
    auto& crumbs = formation.trail.crumbs;
    while (!crumbs.empty() && dot(space.displacement(formation.anchor.at, crumbs.back().at),
                                  direction(formation.heading)) > 0)
        crumbs.pop_back();
}

// The anchor jumps back when a new leader takes over, since that ship is behind the old leader.
void move_anchor_to_leader(Formation& formation, const Space& space, const Mover& leader) {
    const bool jumped = space.distance(formation.anchor.at, leader.at) > leader.radius;
    formation.anchor = {leader.at, leader.velocity};
    if (jumped) trim_trail_ahead(formation, space);
}

}  // namespace

bool is_settling(const Formation& formation, const FormationContext& context,
                 const FormationGoal& goal, float radius) {
    if (goal.escortee) return false;
    return !goal.goal ||
           (goal.stops && goal.goal->velocity == Vec2{} &&
            context.map.terrain.space.distance(formation.anchor.at, goal.goal->at) < 2 * radius);
}

bool is_led(const Formation& formation, const FormationPolicy& policy, const FormationGoal& goal) {
    const bool virtual_anchor =
        policy.movement == Movement::Anchor || policy.movement == Movement::Body;
    return !virtual_anchor && !goal.escortee && !formation.posts.empty() &&
           formation.chokepoint_phase != ChokepointPhase::Rallying &&
           formation.leader == formation.posts.front().agent &&
           formation.posts.front().offset == Vec2{};
}

void march(Formation& formation, const FormationContext& context, FormationGoal goal) {
    if (context.members.size() < formation.posts.size())
        throw std::invalid_argument(
            "a formation has more posts than members: call assign_posts() when a member leaves");
    if (formation.posts.empty()) return;
    const Space& space = context.map.terrain.space;
    const float radius = std::ranges::max(context.members, {}, [](const Member& m) {
                             return m.mover.radius;
                         }).mover.radius;
    if (is_led(formation, context.policy, goal))
        move_anchor_to_leader(formation, space, context.members.front().mover);

    pass_gates(formation, context, goal, radius);

    Angle turn_rate;
    if (formation.chokepoint_phase != ChokepointPhase::Rallying) {
        if (goal.escortee) {
            formation.anchor = {goal.escortee->at, goal.escortee->velocity};
            formation.cruise = goal.escortee->velocity;
            formation.navigator = {};
        } else {
            move_anchor(formation, context, goal, radius);
        }
        turn_rate = turn_formation(formation, context, goal, radius);
    }
    if (!goal.face && is_settling(formation, context, goal, radius))
        trim_trail_ahead(formation, space);
    formation.trail.drop(space, {formation.anchor.at, context.now}, radius, max_trail_crumbs);
    set_stations(formation, context, goal, turn_rate);
}

}  // namespace toroids::ai
