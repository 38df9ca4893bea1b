// Route planning: a graph search over the tile map, and then path smoothing (string pulling), which
// drops every corner that can be cut.
#pragma once

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/navigation/nav_map.hpp"
#include "toroids/ai/navigation/search.hpp"

namespace toroids::ai {

/// A polyline of waypoints. Each leg takes the shortest wrapped displacement.
struct Route {
    BoundedVector<Point, 24> points;
    std::uint8_t leg = 0;  ///< The current leg, from points[leg] to points[leg + 1].

    std::size_t legs() const { return points.empty() ? 0 : points.size() - 1; }
    Segment segment(const Space& space, std::size_t i) const {
        return {points[i], space.displacement(points[i], points[i + 1])};
    }
};

struct RoutePlan {
    /// If there is no path, a partial route that ends as near to the goal as the search got. A very
    /// long route is truncated.
    Route route;
    SearchStatus status = SearchStatus::NoPath;
    std::uint32_t expanded = 0;
    std::uint32_t revision = 0;  ///< The revision of the map that the route is known to suit.
};

/// The search is complete: it finds a path if the tiles have one.
///
/// Every leg can be flown with `clearance.required`. The exception is a start or goal wedged where
/// no tile has such a leg to it: then the first or last leg is only a line of sight.
RoutePlan plan_route(const NavMap& map, Point from, Point to, Clearance clearance,
                     SearchStrategy strategy = SearchStrategy::AStar);

}  // namespace toroids::ai
