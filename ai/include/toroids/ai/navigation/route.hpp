// Route planning: a graph search over a map's tiles or its hierarchy, and then path smoothing
// (string pulling), which drops every corner that can be cut.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/navigation/nav_map.hpp"
#include "toroids/ai/navigation/search.hpp"

namespace toroids::ai {

/// A leg of a route that is a Link. There is always an ordinary leg before it and after it.
struct RouteLink {
    LinkId id{};
    std::uint32_t leg = 0;
};

/// A polyline of waypoints. Each leg takes the shortest displacement. It may be of any length, and
/// a short one needs no heap memory.
struct Route {
    SmallVector<Point, 24> points;
    std::uint32_t leg = 0;            ///< The current leg, from points[leg] to points[leg + 1].
    SmallVector<RouteLink, 1> links;  ///< In the order of their legs.

    std::size_t legs() const { return points.empty() ? 0 : points.size() - 1; }
    Segment segment(const Space& space, std::size_t i) const {
        return {points[i], space.displacement(points[i], points[i + 1])};
    }
    /// The first link on or after the current leg.
    std::optional<RouteLink> next_link() const {
        for (const RouteLink& link : links) {
            if (link.leg >= leg) return link;
        }
        return std::nullopt;
    }
    /// The link that leg `i` is, if it is one.
    std::optional<LinkId> link_at(std::size_t i) const {
        for (const RouteLink& link : links) {
            if (link.leg == i) return link.id;
        }
        return std::nullopt;
    }
};

enum class RouteStatus : std::uint8_t {
    Found,  ///< The route ends at the goal.
    /// The agent does not fit at the goal itself, so the route ends close by.
    EndsNearGoal,
    /// The goal cannot be reached. The route is partial, and ends as near to it as the search got.
    NoPath,
    /// The search has used its budget, and has not finished. The route is provisional.
    InProgress,
};

struct RoutePlan {
    Route route;  ///< A planned route has at least one leg, which may have no length.
    RouteStatus status = RouteStatus::NoPath;
    std::uint32_t expanded = 0;  ///< The nodes that the search expanded.
    std::uint32_t revision = 0;  ///< The revision of the map that the route is known to suit.
};

/// Plans a whole route at once; RouteSearch does so in slices. The search is complete: it finds a
/// path if the tiles and links have one.
///
/// Every ordinary leg can be flown with `clearance.required`. The exception is a start or goal
/// wedged where no tile has such a leg to it: then the first or last leg is only a line of sight.
RoutePlan plan_route(const NavMap& map, Point from, Point to, Clearance clearance,
                     SearchStrategy strategy = SearchStrategy::AStar);

}  // namespace toroids::ai
