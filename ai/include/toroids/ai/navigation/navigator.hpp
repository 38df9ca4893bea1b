// Per-agent navigation, tick by tick. The agent flies straight to its goal if nothing is in the
// way. Otherwise it follows a route, and replans only when the goal has moved, the agent has been
// knocked off the route, or the map has changed in a way that affects the route.
#pragma once

#include <cstddef>
#include <optional>

#include "toroids/ai/core/copy_on_write.hpp"
#include "toroids/ai/core/status.hpp"
#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/navigation/following.hpp"
#include "toroids/ai/navigation/nav_map.hpp"
#include "toroids/ai/navigation/route_search.hpp"

namespace toroids::ai {

/// The pathfinding settings of one kind of agent.
struct PathfindingParams {
    SearchStrategy strategy = SearchStrategy::AStar;
    PathFollowing following = PathFollowing::Predictive;
    /// The minimum time between two searches. A change to the map does not wait for it.
    Ticks min_replan_interval{20};
    /// The most nodes that one call may expand. Building the route counts against it too. A longer
    /// search carries on in the next calls.
    /// Meanwhile the agent follows its old route if it can, and otherwise waits where it is.
    std::size_t node_budget = unlimited_nodes;
    /// A removed wall, a lower cost or a new link makes the agent replan if it is within this many
    /// tiles of the route ahead.
    float shortcut_range_tiles = 8;
    /// The agent has reached an end of a link when it is within this many tiles of it.
    float link_reach_tiles = 0.5f;
    /// Whether a call that searches also draws the tiles searched so far.
    bool draws_search = false;
};

/// One agent's navigation state, for one map: a plain value. Reset it to move to another map.
struct Navigator {
    RoutePlan plan;  ///< A single leg while the straight path is clear.
    /// The goal of the last search; empty while the straight path is clear.
    std::optional<Point> planned_to;
    Ticks planned_at;                 ///< When the last search began.
    CopyOnWrite<RouteSearch> search;  ///< Holds a search only while it is in progress.

    bool is_direct() const { return !planned_to; }
    bool is_searching() const { return plan.status == RouteStatus::InProgress; }
    /// The goal of the last search, if that search found no path.
    std::optional<Point> lost_to() const {
        return plan.status == RouteStatus::NoPath ? planned_to : std::nullopt;
    }
    bool is_lost() const { return lost_to().has_value(); }
    /// The link that the agent must take now. While there is one, navigate() returns its far end,
    /// and it is the caller's job to get the agent there.
    std::optional<LinkId> link_to_take() const { return plan.route.link_at(plan.route.leg); }
};

/// Returns the point to steer for now. That is `goal` itself when the straight path is clear, meets
/// no costly tile, and cannot be beaten by a link. Draws the route and that point on
/// Layer::Navigation.
Point navigate(const NavMap& map, Navigator& navigator, const Mover& self, Point goal,
               Clearance clearance, const PathfindingParams& params, Ticks now,
               DebugSink debug = {});

/// The Status of an action that goes to `goal`, after this tick's navigate(). It is `Success`
/// within `reach` of the end of the route, which is short of a goal where the agent does not fit.
/// It is `Failure` if there is no path, and otherwise `Running`.
Status arrival_status(const NavMap& map, const Navigator& navigator, Point at, Point goal,
                      float reach);

}  // namespace toroids::ai
