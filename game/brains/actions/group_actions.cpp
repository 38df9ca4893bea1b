// Group movement actions: formation keeping, flocking, flying as a player's wingman, and leaving
// the lane of a very large ship.
#include <array>

#include "brains/actions/action_def.hpp"
#include "brains/actions/travel.hpp"
#include "toroids/ai/groups/emergent.hpp"
#include "toroids/ai/steering/blending.hpp"

namespace toroids::actions {
namespace {

using ai::Layer;
using ai::Tone;

// Returns limits with a shorter response time: holding a position needs a higher gain than travel.
ai::Limits firm_limits(const AgentContext& s, float share_of_top_speed) {
    ai::Limits limits = s.limits(share_of_top_speed);
    limits.response *= 0.6f;
    return limits;
}

// Blends separation, alignment and cohesion into the steering that is already set.
void join_flock(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const ai::Limits limits = s.limits(settings.speed);
    const AgentContext::MoverList mates = s.flockmates();
    const Vec2 urges =
        ai::flock(s.torus, s.self(), s.ship.body.angle, mates, s.brain.flocking, limits);
    intent.steering = ai::blend_weighted({{intent.steering, 1}, {urges, 1}}, limits.acceleration);
    for (const Mover& mate : mates)
        s.debug.line(Layer::Formations, Tone::Faint, s.ship.body.at,
                     s.torus.displacement(s.ship.body.at, mate.at) / 2);
}

// Turns the wander course towards the ship's velocity by `share`, from 0 to 1. When the ship next
// wanders, it then continues in the direction that the group has led it.
void go_with_the_flow(const ActionContext& s, float share) {
    Angle& course = s.state<ai::Wander>().course;
    course = wrapped(course + turn_between(course, angle_of(s.ship.body.velocity)) * share);
}

// Wanders as one of a flock (boids).
void flock(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    constexpr float conformity = 0.06f;
    go_with_the_flow(s, conformity * std::min(1.0f, s.brain.flocking.alignment));
    intent.face = angle_of(s.ship.body.velocity);
    wander(s, settings, intent);
    join_flock(s, settings, intent);
}

// Orbits the enemy at `range` as one of a flock. With no known enemy, the ship only flocks.
void swarm(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const auto enemy = s.enemy();
    if (!enemy) {
        flock(s, settings, intent);
        return;
    }
    const ai::Limits limits = s.limits(settings.speed);
    const Vec2 way = s.torus.displacement(s.ship.body.at, enemy->at);
    // The ship keeps its current direction of orbit. Alignment soon makes that the same for all.
    const bool clockwise = cross(s.ship.body.velocity - enemy->velocity, way) > 0;
    intent.steering = ai::orbit(s.torus, s.self(), *enemy, settings.range, clockwise, limits);
    if (!s.has_clear_shot(*enemy)) travel(s, enemy->at, intent.steering, limits, intent);
    join_flock(s, settings, intent);
    intent.focus = enemy;
    if (!s.may_attack || !intent.face) intent.face = angle_of(s.ship.body.velocity);
}

// Joins an emergent V formation, `range` behind the next ship. The ship at the front wanders.
void fly_in_v(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    const AgentContext::MoverList mates = s.flockmates();
    const Mover self = s.self();
    const auto place = ai::place_in_v(s.torus, self, mates, settings.range);
    if (!place) {
        // The front ship turns more gently than a lone one, or the ends of the V could not keep up.
        constexpr float steadiness = 0.97f;
        Angle& turn_rate = s.state<ai::Wander>().turn_rate;
        turn_rate = turn_rate * steadiness;
        s.debug.circle(Layer::Formations, Tone::Strong, self.at, self.radius + 6);
        wander(s, settings, intent);
        return;
    }
    go_with_the_flow(s, 1);
    const Vec2 way =
        s.chart.terrain().reach({self.at, s.torus.displacement(self.at, place->at)}, self.radius);
    intent.steering =
        ai::arrive(s.torus, self, {s.torus.moved(self.at, way), place->velocity}, s.limits(1));
    intent.face = angle_of(place->velocity);
    s.debug.line(Layer::Formations, Tone::Normal, self.at, way);
    s.debug.circle(Layer::Formations, Tone::Normal, place->at, self.radius);
}

// Moves out of the lane that a very large ship has claimed.
void make_way(const ActionContext& s, const ActionSettings& /*settings*/, Intent& intent) {
    constexpr float margin = 25;
    const auto lane = s.lane();
    if (!lane) return;
    Vec2 way = ai::way_out(s.torus, s.self(), *lane, 2 * margin).value_or(Vec2{});
    if (const auto station = s.station())
        way = s.torus.displacement(s.ship.body.at,
                                   ai::place_aside(s.torus, s.self(), station->at, *lane, margin));
    intent.steering =
        ai::arrive(s.torus, s.self(), {s.torus.moved(s.ship.body.at, way)}, firm_limits(s, 1));
    intent.face = length(way) > s.self().radius
                      ? angle_of(way)
                      : s.torus.bearing(s.ship.body.at, lane->ground.line.start);
    s.debug.arrow(Layer::Formations, Tone::Alarm, s.ship.body.at, way);
}

// Flies `range` behind and to the nearer side of the player, out of the player's line of fire.
void fly_wing(const ActionContext& s, const ActionSettings& settings, Intent& intent) {
    constexpr Angle astern = degrees(130);
    if (!s.mind.perception.percept.lead) {
        wander(s, {.speed = settings.speed / 2}, intent);
        return;
    }
    const Mover lead = s.current(s.mind.perception.percept.lead->first);
    const Angle facing = s.mind.perception.percept.lead->second;
    // The position follows a moving player's course, so the ship ignores a player's spinning to
    // aim.
    constexpr float under_way = 90;
    const Vec2 out = s.torus.displacement(lead.at, s.ship.body.at);
    const bool is_moving = length(lead.velocity) > under_way;
    const Angle course = is_moving ? angle_of(lead.velocity) : facing;
    Angle bearing = course + (cross(direction(course), out) < 0 ? -astern : astern);
    if (!is_moving && !within_angle(out, facing, degrees(60))) bearing = angle_of(out);
    const Vec2 arm =
        s.chart.terrain().reach({lead.at, direction(bearing) * settings.range}, s.self().radius);
    const Mover station{s.torus.moved(lead.at, arm), lead.velocity};
    go_to(s, station, settings, intent);
    if (!intent.face) intent.face = length(out) > 2 * settings.range ? angle_of(-out) : facing;
    s.debug.circle(Layer::Formations, Tone::Normal, station.at, s.self().radius);
}

constexpr auto together_rows = std::to_array<ActionDef>({
    {.name = "keep_station", .update = keep_station},
    {.name = "flock", .settings = {"speed"}, .update = flock},
    {.name = "swarm", .settings = {"speed", "range"}, .update = swarm},
    {.name = "fly_in_v", .settings = {"speed", "range"}, .update = fly_in_v},
    {.name = "fly_wing", .settings = {"speed", "range"}, .update = fly_wing},
    {.name = "make_way", .update = make_way},
});

}  // namespace

void keep_station(const ActionContext& s, const ActionSettings& /*settings*/, Intent& intent) {
    const auto& posting = s.briefing.posting;
    if (!posting || !posting->station) return;
    ai::Limits limits = firm_limits(s, 1);
    limits.speed = std::min(limits.speed, posting->top_speed);
    travel(s, posting->station->at, ai::arrive(s.torus, s.self(), *posting->station, limits),
           limits, intent);
    intent.face = posting->face;
}

std::span<const ActionDef> together() { return together_rows; }

}  // namespace toroids::actions
