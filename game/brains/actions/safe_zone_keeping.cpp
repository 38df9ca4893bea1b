#include "brains/actions/safe_zone_keeping.hpp"

#include <algorithm>

namespace toroids::actions {

void keep_in_safe_zone(const AgentContext& agent, Intent& intent) {
    constexpr float lookahead_seconds = 0.6f;
    constexpr float margin = 70;
    constexpr float speed_fraction = 0.6f;
    const SafeZone* zone = agent.safe_zone;
    if (zone == nullptr || agent.now < zone->closes_from || intent.steering_locked) return;
    const Mover self = agent.self();
    const Vec2 inwards = agent.space.displacement(self.at, zone->centre);
    const float farthest =
        std::max(length(inwards), length(inwards - self.velocity * lookahead_seconds));
    if (farthest < std::max(zone->radius - margin, zone->radius / 2)) return;
    const ai::Limits limits = agent.limits(speed_fraction);
    const Vec2 wanted = limited(inwards, speed_fraction * agent.type.handling.top_speed);
    intent.steering =
        limited((wanted - self.velocity) / limits.response, agent.type.handling.motor.forward);
    if (!agent.type.handling.motor.can_strafe()) intent.facing.reset();
}

}  // namespace toroids::actions
