// Getting somewhere, tick by tick: straight there if the way is open, and otherwise along a route
// that is planned again only when the goal has moved or the agent has been knocked off it.
#pragma once

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/navigation/following.hpp"

namespace toroids::ai {

/// Terrain that is not empty has tiles.
struct NavMap {
    Terrain terrain;
    std::optional<TileMap> tiles;
};

/// How one kind of agent finds its way.
struct PathfindingParams {
    SearchStrategy strategy = SearchStrategy::AStar;
    PathFollowing following = PathFollowing::Predictive;
    Ticks patience{20};  ///< the least time between two plans
};

/// One agent's way to its goal: a plain value.
struct Navigator {
    RoutePlan plan;                   ///< one straight leg while the way is open
    std::optional<Point> planned_to;  ///< none while the way is open
    Ticks planned_at;

    bool is_direct() const { return !planned_to; }
    /// The goal that the last search found no way to, if it found none.
    std::optional<Point> lost_to() const {
        return plan.status == SearchStatus::NoPath ? planned_to : std::nullopt;
    }
    bool is_lost() const { return lost_to().has_value(); }
};

/// The point to steer for now: `goal` itself when the way is open.
Point navigate(const NavMap& map, Navigator& navigator, const Mover& self, Point goal,
               Clearance room, const PathfindingParams& way, Ticks now);

}  // namespace toroids::ai
