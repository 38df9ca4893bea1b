// Group movement actions: formation keeping, flocking, flying as a player's wingman, and leaving
// the lane of a very large ship.
#include <array>

#include "brains/actions/action_def.hpp"
#include "brains/actions/breaching.hpp"
#include "brains/actions/travel.hpp"
#include "toroids/ai/groups/emergent.hpp"
#include "toroids/ai/steering/blending.hpp"

namespace toroids::actions {
namespace {

using ai::Tone;

// Returns limits with a shorter response time: holding a position needs a higher gain than travel.
ai::Limits responsive_limits(const AgentContext& agent, float share_of_top_speed) {
    ai::Limits limits = agent.limits(share_of_top_speed);
    limits.response *= 0.6f;
    return limits;
}

// Blends separation, alignment and cohesion into the steering that is already set.
void add_flocking(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const ai::Limits limits = agent.limits(settings.speed);
    const AgentContext::MoverList allies = agent.flockmates();
    const Vec2 flocking = ai::flock(agent.space, agent.self(), agent.ship.body.angle, allies,
                                    agent.brain.flocking, limits);
    intent.steering =
        ai::blend_weighted({{intent.steering, 1}, {flocking, 1}}, limits.acceleration);
    for (const Mover& ally : allies)
        agent.debug.line(layers::formations, Tone::Faint, agent.ship.body.at,
                         agent.space.displacement(agent.ship.body.at, ally.at) / 2);
}

// Turns the wander course towards the ship's velocity by `share`, from 0 to 1. When the ship next
// wanders, it then continues in the direction that the group has led it.
void align_wander_course(const ActionContext& agent, float share) {
    Angle& course = agent.state<ai::Wander>().course;
    course = wrapped(course + turn_between(course, angle_of(agent.ship.body.velocity)) * share);
}

// Wanders as one of a flock (boids).
void flock(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    constexpr float alignment_rate = 0.06f;
    align_wander_course(agent, alignment_rate * std::min(1.0f, agent.brain.flocking.alignment));
    intent.facing = angle_of(agent.ship.body.velocity);
    wander(agent, settings, intent);
    add_flocking(agent, settings, intent);
}

// Orbits the enemy at `range` as one of a flock. With no known enemy, the ship only flocks.
void swarm(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const auto enemy = agent.enemy();
    if (!enemy) {
        flock(agent, settings, intent);
        return;
    }
    const ai::Limits limits = agent.limits(settings.speed);
    const Vec2 offset = agent.space.displacement(agent.ship.body.at, enemy->at);
    // The ship keeps its current direction of orbit. Alignment soon makes that the same for all.
    const bool clockwise = cross(agent.ship.body.velocity - enemy->velocity, offset) > 0;
    intent.steering =
        ai::orbit(agent.space, agent.self(), *enemy, settings.range, clockwise, limits);
    if (!agent.has_clear_shot(*enemy)) travel(agent, enemy->at, intent.steering, limits, intent);
    add_flocking(agent, settings, intent);
    intent.focus = enemy;
    if (!agent.may_attack || !intent.facing) intent.facing = angle_of(agent.ship.body.velocity);
}

// Joins an emergent V formation, `range` behind the next ship. The ship at the front wanders.
void fly_in_v(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    const AgentContext::MoverList allies = agent.flockmates();
    const Mover self = agent.self();
    const auto slot = ai::place_in_v(agent.space, self, allies, settings.range);
    if (!slot) {
        // The front ship turns more gently than a lone one, or the ends of the V could not keep up.
        constexpr float turn_damping = 0.97f;
        Angle& turn_rate = agent.state<ai::Wander>().turn_rate;
        turn_rate = turn_rate * turn_damping;
        agent.debug.circle(layers::formations, Tone::Strong, self.at, self.radius + 6);
        wander(agent, settings, intent);
        return;
    }
    align_wander_course(agent, 1);
    const Vec2 offset = agent.level_map.terrain().reach(
        {self.at, agent.space.displacement(self.at, slot->at)}, self.radius);
    intent.steering = ai::arrive(
        agent.space, self, {agent.space.moved(self.at, offset), slot->velocity}, agent.limits(1));
    intent.facing = angle_of(slot->velocity);
    agent.debug.line(layers::formations, Tone::Normal, self.at, offset);
    agent.debug.circle(layers::formations, Tone::Normal, slot->at, self.radius);
}

// Moves out of the lane that a very large ship has claimed.
void make_way(const ActionContext& agent, const ActionSettings& /*settings*/, Intent& intent) {
    constexpr float margin = 25;
    const auto lane = agent.lane();
    if (!lane) return;
    Vec2 offset = ai::way_out(agent.space, agent.self(), *lane, 2 * margin).value_or(Vec2{});
    if (const auto station = agent.station())
        offset = agent.space.displacement(
            agent.ship.body.at,
            ai::place_aside(agent.space, agent.self(), station->at, *lane, margin));
    intent.steering =
        ai::arrive(agent.space, agent.self(), {agent.space.moved(agent.ship.body.at, offset)},
                   responsive_limits(agent, 1));
    intent.facing = length(offset) > agent.self().radius
                        ? angle_of(offset)
                        : agent.space.bearing(agent.ship.body.at, lane->area.line.start);
    agent.debug.arrow(layers::formations, Tone::Alarm, agent.ship.body.at, offset);
}

// Flies `range` behind and to the nearer side of the player, out of the player's line of fire.
void fly_wing(const ActionContext& agent, const ActionSettings& settings, Intent& intent) {
    constexpr Angle wing_angle = degrees(130);
    if (!agent.percept().follow_target) {
        wander(agent, {.speed = settings.speed / 2}, intent);
        return;
    }
    const Mover leader = agent.extrapolate(agent.percept().follow_target->first);
    const Angle facing = agent.percept().follow_target->second;
    // The position follows a moving player's course, so the ship ignores a player's spinning to
    // aim.
    constexpr float min_moving_speed = 90;
    const Vec2 from_leader = agent.space.displacement(leader.at, agent.ship.body.at);
    const bool is_moving = length(leader.velocity) > min_moving_speed;
    const Angle course = is_moving ? angle_of(leader.velocity) : facing;
    Angle bearing = course + (cross(direction(course), from_leader) < 0 ? -wing_angle : wing_angle);
    if (!is_moving && !within_angle(from_leader, facing, degrees(60)))
        bearing = angle_of(from_leader);
    const Vec2 offset = agent.level_map.terrain().reach(
        {leader.at, direction(bearing) * settings.range}, agent.self().radius);
    const Mover wing_position{agent.space.moved(leader.at, offset), leader.velocity};
    go_to(agent, wing_position, settings, intent);
    if (!intent.facing)
        intent.facing = length(from_leader) > 2 * settings.range ? angle_of(-from_leader) : facing;
    agent.debug.circle(layers::formations, Tone::Normal, wing_position.at, agent.self().radius);
}

// Holds an escort drone's slot, and faces the way that the slot does.
void hold_slot(const ActionContext& agent, const ActionSettings& /*settings*/, Intent& intent) {
    const auto& slot = agent.percept().follow_target;
    const Mover station = slot ? agent.extrapolate(slot->first) : Mover{agent.ship.body.at};
    const ai::Limits limits = responsive_limits(agent, 1);
    travel(agent, station.at, ai::arrive(agent.space, agent.self(), station, limits), limits,
           intent);
    if (slot) intent.facing = slot->second;
    agent.debug.circle(layers::formations, Tone::Normal, station.at, agent.self().radius);
}

constexpr auto group_action_rows = std::to_array<ShipActionCallbacks>({
    {.name = "keep_station", .update = keep_station},
    {.name = "flock", .settings = {"speed"}, .update = flock},
    {.name = "swarm", .settings = {"speed", "range"}, .update = swarm},
    {.name = "fly_in_v", .settings = {"speed", "range"}, .update = fly_in_v},
    {.name = "fly_wing", .settings = {"speed", "range"}, .update = fly_wing},
    {.name = "hold_slot", .update = hold_slot},
    {.name = "make_way", .update = make_way},
});

}  // namespace

void keep_station(const ActionContext& agent, const ActionSettings& /*settings*/, Intent& intent) {
    const auto& role = agent.coordination.squad_role;
    if (!role || !role->station) return;
    ai::Limits limits = responsive_limits(agent, 1);
    limits.speed = std::min(limits.speed, role->top_speed);
    if (role->unreachable_goal && breach(agent, *role->unreachable_goal, limits, intent)) return;
    travel(agent, role->station->at, ai::arrive(agent.space, agent.self(), *role->station, limits),
           limits, intent);
    intent.facing = role->facing;
    intent.follows_squad = true;
}

std::span<const ShipActionCallbacks> group_actions() { return group_action_rows; }

}  // namespace toroids::actions
