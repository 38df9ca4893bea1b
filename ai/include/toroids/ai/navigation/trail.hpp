// Breadcrumbs. Wherever something has flown, something of its size can follow, with no search: a
// hunter takes the freshest crumb that it can smell, and a column keeps its places along them.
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
    std::vector<Breadcrumb> crumbs;  ///< the oldest first

    /// Drops a crumb if the last is `spacing` away or more, and keeps the newest `most`.
    void drop(const Torus& torus, Breadcrumb crumb, float spacing, std::size_t most);
    void forget_before(Ticks when);

    /// The newest crumb within `range` that a circle can fly straight to.
    std::optional<Breadcrumb> freshest(const Terrain& terrain, Point nose, float range,
                                       float radius) const;

    struct TrailPoint {
        Point at;
        Vec2 forward;  ///< of length one
    };
    /// The place `distance` back along the trail from its maker. Past the oldest crumb it goes
    /// straight on.
    TrailPoint behind(const Torus& torus, TrailPoint maker, float distance) const;
};

}  // namespace toroids::ai
