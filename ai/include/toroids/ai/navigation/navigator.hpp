// Per-agent navigation, tick by tick. The agent flies straight to its goal if nothing is in the
// way. Otherwise it follows a route, and replans only when the goal has moved or the agent has been
// knocked off the route.
#pragma once

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/navigation/following.hpp"

namespace toroids::ai {

/// The pathfinding settings of one kind of agent.
struct PathfindingParams {
    SearchStrategy strategy = SearchStrategy::AStar;
    PathFollowing following = PathFollowing::Predictive;
    Ticks min_replan_interval{20};  ///< The minimum time between two searches.
    /// A removed wall makes the agent replan if it is within this many tiles of the route ahead.
    float shortcut_range_tiles = 8;
};

/// One agent's navigation state: a plain value.
struct Navigator {
    RoutePlan plan;  ///< A single leg while the straight path is clear.
    /// The goal of the last search; empty while the straight path is clear.
    std::optional<Point> planned_to;
    Ticks planned_at;

    bool is_direct() const { return !planned_to; }
    /// The goal of the last search, if that search found no path.
    std::optional<Point> lost_to() const {
        return plan.status == SearchStatus::NoPath ? planned_to : std::nullopt;
    }
    bool is_lost() const { return lost_to().has_value(); }
};

/// Returns the point to steer for now, which is `goal` itself when the straight path is clear.
Point navigate(const NavMap& map, Navigator& navigator, const Mover& self, Point goal,
               Clearance clearance, const PathfindingParams& params, Ticks now);

}  // namespace toroids::ai
