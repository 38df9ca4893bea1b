#include "brains/actions/stuck_recovery.hpp"

#include "toroids/ai/space/casts.hpp"

namespace toroids {
namespace {

// A ship that moves less than this in `stuck_time` is stuck.
constexpr float progress_distance = 62;
constexpr Ticks stuck_time{110};
// An escape is blocked if the ship is not moving its way at this speed after this long.
constexpr float min_escape_speed = 25;
constexpr Ticks escape_trial_time{36};

// Returns how far the ship could fly along `course`, up to a few lengths.
float open_distance(const AgentContext& agent, Vec2 course) {
    constexpr float probe_length = 260;
    const Mover self = agent.self();
    const Vec2 probe =
        agent.level_map.terrain().reach({self.at, course * probe_length}, 0.8f * self.radius);
    AgentContext::MoverList solids;
    for (const AgentContext::MoverList& list : {agent.obstacles(), agent.allies()}) {
        for (Mover solid : list) {
            solid.radius += 0.8f * self.radius;
            if (dot(agent.space.displacement(self.at, solid.at), course) > 0)
                solids.push_back(solid);
        }
    }
    const auto hit = ai::cast_ray(agent.space, {self.at, probe}, solids);
    return length(probe) * (hit ? hit->fraction : 1);
}

// Leaves out the directions near `failed`, which is the last one that was tried.
Vec2 most_open_direction(const AgentContext& agent, std::optional<Vec2> failed) {
    const int directions = agent.type.handling.motor.is_car() ? 2 : 12;
    Vec2 best;
    float best_distance = -1;
    for (int i = 0; i < directions; ++i) {
        const Vec2 course =
            direction(agent.ship.body.angle +
                      ai::full_turn * (static_cast<float>(i) / static_cast<float>(directions)));
        const float distance =
            failed && dot(course, *failed) > 0.5f ? -1 : open_distance(agent, course);
        if (distance > best_distance) std::tie(best, best_distance) = std::pair(course, distance);
    }
    return best;
}

bool is_holding_still_on_purpose(const AgentContext& agent, const Intent& intent) {
    return intent.waiting || agent.is_mid_attack() || agent.lane() ||
           (intent.crossing && agent.coordination.gate_signal != ai::Signal::Go);
}

// Returns true if the ship has somewhere to go, or is pushing against something. A plan's step says
// when it is waiting, and a flock that aligns never stops, so those always count.
bool is_trying_to_move(const AgentContext& agent, const Intent& intent) {
    constexpr float contact_gap = 50;
    if (std::holds_alternative<GoapState>(agent.mind.decision.decision_maker) && intent.destination)
        return true;
    if (agent.senses.neighbours > 0 && agent.brain.flocking.alignment > 0) return true;
    if (intent.destination) return length(*intent.destination) > progress_distance;
    if (intent.controls) return intent.controls->thrust != 0;
    const Mover self = agent.self();
    const auto is_close = [&](const Mover& solid) {
        return agent.space.distance(self.at, solid.at) < self.radius + solid.radius + contact_gap;
    };
    return length(intent.steering) > agent.type.handling.motor.forward / 4 &&
           (std::ranges::any_of(agent.obstacles(), is_close) ||
            !agent.level_map.has_clearance(self.at, self.radius + contact_gap));
}

}  // namespace

void recover_if_stuck(const ActionContext& agent, Intent& intent) {
    // A pilot flies as its brain says, and a squad decides where its members wait.
    StuckState& stuck = agent.path().stuck;
    if (agent.ship.seat || agent.ship.mount || intent.follows_squad) {
        stuck = {};
        return;
    }
    const Point at = agent.ship.body.at;

    if (!stuck.at || agent.space.distance(*stuck.at, at) > progress_distance ||
        is_holding_still_on_purpose(agent, intent))
        stuck = {at, agent.now};
    const Ticks waited = agent.now - stuck.since;
    const bool needs_new_escape =
        stuck.escape_direction
            ? waited >= escape_trial_time &&
                  dot(agent.ship.body.velocity, *stuck.escape_direction) < min_escape_speed
            : waited >= stuck_time && is_trying_to_move(agent, intent);
    if (needs_new_escape)
        stuck = {stuck.at, agent.now, most_open_direction(agent, stuck.escape_direction)};
    if (!stuck.escape_direction) return;

    const ai::Motor& motor = agent.type.handling.motor;
    intent.controls.reset();
    intent.steering = *stuck.escape_direction * motor.forward;
    if (!motor.can_strafe()) intent.facing.reset();
    if (motor.is_car())
        intent.controls = {.thrust = std::copysign(1.0f, dot(*stuck.escape_direction,
                                                             direction(agent.ship.body.angle)))};
}

}  // namespace toroids
