// From one place to another: search the tiles, then smooth the path by leaving out every corner
// that can be cut.
#pragma once

#include "toroids/ai/core/bounded_vector.hpp"
#include "toroids/ai/navigation/search.hpp"
#include "toroids/ai/navigation/tile_map.hpp"

namespace toroids::ai {

/// Corners, joined the short way round.
struct Route {
    BoundedVector<Point, 24> points;
    std::uint8_t leg = 0;  ///< being flown: from points[leg] to the next

    std::size_t legs() const { return points.empty() ? 0 : points.size() - 1; }
    Segment segment(const Torus& torus, std::size_t i) const {
        return {points[i], torus.displacement(points[i], points[i + 1])};
    }
};

struct RoutePlan {
    /// Without a path, it leads as near to the goal as the search got. A very long one stops short.
    Route route;
    SearchStatus status = SearchStatus::NoPath;
    std::uint32_t expanded = 0;
};

/// The search is complete: it finds a path if the tiles have one.
///
/// Every leg can be flown at `room.needed`. The exception is a start or goal wedged where no tile
/// has such a leg to it: then the first or last leg is only a line of sight.
RoutePlan plan_route(const Terrain& terrain, const TileMap& tiles, Point from, Point to,
                     Clearance room, SearchStrategy strategy = SearchStrategy::AStar);

}  // namespace toroids::ai
