// Breadcrumb pathfinding. Wherever an agent has flown, another of its size can follow with no
// search. A pursuer steers for the newest crumb in range, and a column formation lays its slots
// along the crumbs.
#pragma once

#include <optional>
#include <vector>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/navigation/terrain.hpp"

namespace toroids::ai {

struct Breadcrumb {
    Point at;
    Ticks dropped;
};

struct BreadcrumbTrail {
    std::vector<Breadcrumb> crumbs;  ///< Oldest first.

    /// Adds a crumb if it is at least `spacing` from the last one, and keeps the newest
    /// `max_crumbs`.
    void drop(const Space& space, Breadcrumb crumb, float spacing, std::size_t max_crumbs);
    void forget_before(Ticks when);

    /// The newest crumb within `range` that a circle can fly straight to.
    std::optional<Breadcrumb> freshest(const Terrain& terrain, Point from, float range,
                                       float radius) const;

    struct Spot {
        Point at;
        Vec2 forward;  ///< A unit vector.
    };
    /// The point `distance` back along the trail from `head`, where the agent that lays the trail
    /// is. Past the oldest crumb, the trail is extended in a straight line, but not out of the
    /// space.
    Spot behind(const Space& space, Spot head, float distance) const;
};

}  // namespace toroids::ai
