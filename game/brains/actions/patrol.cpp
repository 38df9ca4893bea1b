#include "brains/actions/patrol.hpp"

#include "toroids/ai/navigation/regions.hpp"

namespace toroids {
namespace {

bool is_skipped(const LevelMap& level_map, const PatrolQuery& query, Point waypoint) {
    const bool waits = level_map.has_barriers() && query.route &&
                       !level_map.patrol_routes[index_of(*query.route)].loops;
    return query.passed_waypoint == waypoint || (query.unreachable_waypoint == waypoint && !waits);
}

bool has_reached_waypoint(const LevelMap& level_map, const PatrolQuery& query, Point waypoint) {
    float arrival_radius = query.arrival_radius;
    for (const Mover& obstacle : query.obstacles) {
        if (level_map.space().distance(obstacle.at, waypoint) < obstacle.radius)
            arrival_radius = std::max(arrival_radius, query.arrival_radius + 2 * obstacle.radius);
    }
    return is_skipped(level_map, query, waypoint) ||
           level_map.space().distance(query.at, waypoint) < arrival_radius;
}

// Returns false if turning early for `next` would send the patroller the other way round the torus.
bool can_turn_early(const LevelMap& level_map, const PatrolQuery& query, Point waypoint,
                    Point next) {
    const Space& space = level_map.space();
    const Vec2 to_waypoint = space.displacement(query.at, waypoint);
    const Vec2 via_waypoint = to_waypoint + space.displacement(waypoint, next);
    return is_skipped(level_map, query, waypoint) ||
           length(to_waypoint) < query.arrival_radius / 3 ||
           length(space.displacement(query.at, next) - via_waypoint) < 1;
}

PatrolLeg next_route_leg(const LevelMap& level_map, PatrolState& state, const PatrolQuery& query) {
    const PatrolRoute& route = level_map.patrol_routes[index_of(*query.route)];
    const auto is_last = [&] { return state.waypoint_index + 1U == route.waypoints.size(); };
    const Point waypoint = route.waypoints[state.waypoint_index];
    const bool ends_here = is_last() && !route.loops;
    const Point next = ends_here
                           ? waypoint
                           : route.waypoints[(state.waypoint_index + 1U) % route.waypoints.size()];
    if (has_reached_waypoint(level_map, query, waypoint) &&
        can_turn_early(level_map, query, waypoint, next)) {
        state.arrived = state.arrived || is_last();
        if (!is_last()) {
            ++state.waypoint_index;
        } else if (route.loops) {
            state.waypoint_index = 0;
        }
    }
    return {route.waypoints[state.waypoint_index],
            is_last() && (!route.loops || state.waypoint_index == 0)};
}

PatrolLeg next_beacon_leg(const LevelMap& level_map, PatrolState& state, const PatrolQuery& query,
                          Random& random) {
    const auto region_at = [&](Point at) {
        return ai::region_at(level_map.space(), level_map.beacons, at);
    };
    if (!state.next_beacon) state.next_beacon = region_at(query.at);
    if (has_reached_waypoint(level_map, query, level_map.beacons[index_of(*state.next_beacon)])) {
        if (query.point_of_interest && !state.arrived)
            state.goal_beacon = region_at(*query.point_of_interest);
        state.arrived = state.arrived || state.goal_beacon == state.next_beacon;
        if (!state.goal_beacon || state.goal_beacon == state.next_beacon)
            state.goal_beacon = static_cast<ai::NodeId>(random.below(level_map.beacons.size()));
        // If the next-hop table has no path, head for the goal: the tile pathfinder may find one.
        state.next_beacon = level_map.waypoints.next_hop(*state.next_beacon, *state.goal_beacon)
                                .value_or(*state.goal_beacon);
    }
    return {level_map.beacons[index_of(*state.next_beacon)]};
}

}  // namespace

std::optional<PatrolLeg> next_patrol_leg(const LevelMap& level_map, PatrolState& state,
                                         const PatrolQuery& query, Random& random) {
    if (query.route) return next_route_leg(level_map, state, query);
    if (level_map.beacons.size() > 1) return next_beacon_leg(level_map, state, query, random);
    state.arrived = true;
    return std::nullopt;
}

Angle clear_course(const LevelMap& level_map, const Mover& self, Angle course,
                   float lookahead_distance) {
    const Vec2 forward = direction(course);
    const auto hit = ai::cast_walls(level_map.space(), {self.at, forward * lookahead_distance},
                                    self.radius, level_map.walls());
    if (hit) return angle_of(forward - hit->normal * (1.6f * dot(forward, hit->normal)));
    for (const float turn_degrees : {0.0f, 45.0f, -45.0f, 90.0f, -90.0f, 180.0f}) {
        const Angle turned = course + degrees(turn_degrees);
        if (!level_map.terrain().is_upstream({self.at, direction(turned) * lookahead_distance}))
            return turned;
    }
    return course;
}

}  // namespace toroids
