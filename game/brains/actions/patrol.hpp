// Waypoint patrols, for both ships and squads. A patroller follows a PatrolRoute if the level gives
// it one. Otherwise it goes from beacon to beacon, using the level's next-hop table.
#pragma once

#include <span>

#include "content/levels/level_map.hpp"

namespace toroids {

struct PatrolState {
    std::uint16_t waypoint_index = 0;       ///< The current waypoint of the route.
    std::optional<ai::NodeId> next_beacon;  ///< The beacon that is being flown to.
    std::optional<ai::NodeId> goal_beacon;  ///< The beacon at which this trip ends.
    bool arrived = false;                   ///< The end of the route or of a trip has been reached.
};

struct PatrolQuery {
    Point at;                  ///< The patroller's position.
    float arrival_radius = 0;  ///< A waypoint within this distance counts as reached.
    std::optional<PatrolRouteId> route;
    /// A beacon patrol heads for the sector that contains this point.
    std::optional<Point> point_of_interest;
    std::optional<Point> passed_waypoint;  ///< A waypoint that the patroller has already passed.
    /// A waypoint that the patroller has no route to. It is skipped, unless the route does not loop
    /// and a door or a breakable wall may yet open the way.
    std::optional<Point> unreachable_waypoint;
    /// A waypoint that one of these covers is reached at the obstacle's edge.
    std::span<const Mover> obstacles;
};

struct PatrolLeg {
    Point to;
    bool is_last = false;
};

/// Advances the patrol, and returns the point to fly to. Returns nullopt if the patroller has no
/// route and the level has fewer than two beacons.
std::optional<PatrolLeg> next_patrol_leg(const LevelMap& level_map, PatrolState& state,
                                         const PatrolQuery& query, Random& random);

/// Returns `course`, turned away from any wall or opposing current within `lookahead_distance`.
Angle clear_course(const LevelMap& level_map, const Mover& self, Angle course,
                   float lookahead_distance);

}  // namespace toroids
