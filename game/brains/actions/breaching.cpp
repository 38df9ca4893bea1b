#include "brains/actions/breaching.hpp"

#include "brains/actions/travel.hpp"

namespace toroids {
namespace {

struct BreachState {
    ai::Navigator navigator;  // On the map that has no breakable walls.
};

// Returns the offset to where the ship, flown along the rest of `route`, would first touch a wall.
std::optional<Vec2> first_wall_on(const AgentContext& agent, const ai::Route& route) {
    const Mover self = agent.self();
    Vec2 flown;
    Point from = self.at;
    for (std::size_t i = route.leg + std::size_t{1}; i < route.points.size(); ++i) {
        const Vec2 leg = agent.space.displacement(from, route.points[i]);
        if (const auto hit =
                ai::cast_walls(agent.space, {from, leg}, self.radius, agent.level_map.walls()))
            return flown + leg * hit->fraction - hit->normal * self.radius;
        flown += leg;
        from = route.points[i];
    }
    return std::nullopt;
}

}  // namespace

bool breach(const ActionContext& agent, Point goal, const ai::Limits& limits, Intent& intent) {
    constexpr float firing_distance = 260;
    const WeaponDef& weapon = agent.type.weapon;
    if (!agent.level_map.breached_nav_map || weapon.kind != WeaponDef::Kind::Gun ||
        agent.type.handling.motor.is_car())
        return false;
    ai::Navigator& navigator = agent.state<BreachState>().navigator;
    const Mover self = agent.self();
    const Point next = navigate(*agent.level_map.breached_nav_map, navigator, self, goal,
                                clearance_for(agent), agent.brain.wayfinding, agent.now);
    if (navigator.is_lost()) return false;
    const auto wall = first_wall_on(agent, navigator.plan.route);
    const bool is_in_sight =
        wall && agent.level_map.has_line_of_fire(self.at, *wall - limited(*wall, 2));
    const float range = std::min(firing_distance, 0.7f * weapon.range());
    if (is_in_sight && length(*wall) < range) {
        intent.steering = ai::match_velocity(self, {}, limits);
        intent.wall_to_breach = wall;
        return true;
    }
    // The ship slows down in time to stop short of the wall.
    ai::Limits approach = limits;
    if (wall) approach.speed = std::min(limits.speed, length(*wall) / 3);
    intent.steering = follow_route(agent, navigator.plan.route, next, approach);
    return true;
}

void fire_at_wall_to_breach(const AgentContext& agent, Intent& intent) {
    constexpr Angle tolerance = degrees(5);
    constexpr float max_drift = 40;
    if (!intent.wall_to_breach || intent.engaging) return;
    const ai::Motor& motor = agent.type.handling.motor;
    // A ship with only a main engine needs it to brake first.
    if (!motor.can_strafe() && length(agent.ship.body.velocity) > max_drift) return;
    const Angle bearing = angle_of(*intent.wall_to_breach);
    intent.facing = intent.aim = bearing;
    intent.free_aim = false;
    if (intent.controls)
        intent.controls->turn =
            ai::drive(motor, agent.ship.body.angle, {}, bearing, agent.update_seconds).turn;
    intent.focus = Mover{agent.space.moved(agent.ship.body.at, *intent.wall_to_breach)};
    intent.fire = abs(turn_between(agent.ship.body.angle, bearing)) < tolerance ||
                  agent.ship.gun.is_attacking();
    intent.waiting = true;
}

}  // namespace toroids
