#include "brains/actions/safe_zone_keeping.hpp"

#include <algorithm>

namespace toroids::actions {

void keep_in_safe_zone(const AgentContext& agent, Intent& intent) {
    constexpr float lookahead_seconds = 0.6f;
    constexpr float margin = 70;
    constexpr float speed_fraction = 0.6f;
    const SafeZone* zone = agent.safe_zone;
    if (zone == nullptr || !zone->has_begun_closing(agent.now)) return;
    const auto acts = [](const BehaviourDef& behaviour) {
        return behaviour.action_call || behaviour.script || behaviour.deliberates;
    };
    if (std::ranges::none_of(agent.brain.behaviours, acts)) return;
    const Mover self = agent.self();
    const Vec2 inwards = agent.space.displacement(self.at, zone->centre);
    const float farthest =
        std::max(length(inwards), length(inwards - self.velocity * lookahead_seconds));
    if (farthest < std::max(zone->radius - margin, zone->radius / 2)) return;
    // A dodge goes on until it would leave the zone: a shield can stop a shot, but not the zone.
    if (intent.steering_locked && farthest < zone->radius) return;
    intent.steering_locked = false;
    const ai::Limits limits = agent.limits(speed_fraction);
    const Vec2 wanted = limited(inwards, speed_fraction * agent.type.handling.top_speed);
    intent.steering =
        limited((wanted - self.velocity) / limits.response, agent.type.handling.motor.forward);
    if (!agent.type.handling.motor.can_strafe()) intent.facing.reset();
}

}  // namespace toroids::actions
