// Path smoothing by string pulling: from each corner, go straight to the farthest stop that can be
// reached. It suits a cheapest path of tiles, which already passes close to what it goes round.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include "toroids/ai/navigation/route.hpp"
#include "toroids/ai/navigation/search.hpp"
#include "toroids/ai/navigation/tile_map.hpp"

namespace toroids::ai {

struct PathStop {
    Point at;
    float clearance = 0;
};

/// The part of a route between two links, and what is needed to smooth it.
struct RouteStretch {
    const Terrain& terrain;
    const TileMap& tiles;
    Clearance clearance;
    std::span<const PathStop> stops;

    Segment step_after(std::size_t i) const {
        return {stops[i].at, terrain.space.displacement(stops[i].at, stops[i + 1].at)};
    }
};

/// Building a route is done in steps, and each reports its work as a number of tiles looked at.
/// Expanding a node looks at this many, and so does the least query of the terrain.
inline constexpr std::size_t work_per_node = 8;

/// Testing a leg takes time in proportion to its length. A leg of more tiles than this is not
/// tested again for every stop, because that would make smoothing quadratic.
inline constexpr std::size_t long_leg_tiles = 128;

/// The clearance that a shortcut must keep: what the agent prefers, or else nearly as much as the
/// stretch that it replaces, whose least clearance is `narrowest`.
inline float shortcut_radius(Clearance clearance, float narrowest) {
    constexpr float tolerance = 0.85f;
    return std::max(clearance.required, std::min(clearance.preferred, narrowest) * tolerance);
}

/// A leg is stored as its two ends, so it must clearly be the short way round.
inline bool is_short_way(const Space& space, Vec2 span) {
    const Vec2 longest = space.period() * 0.45f;
    return std::abs(span.x) <= longest.x && std::abs(span.y) <= longest.y;
}

/// Whether one cost is no more than another, apart from rounding.
inline bool costs_no_more(float cost, float other) { return cost <= other * 1.0001f; }

/// Adds to a route the first stop, the last, and those where the path must turn. A shortcut is
/// taken only if it is open, and costs no more than the steps that it replaces.
class StringPuller {
public:
    /// Tests one shortcut, or adds one corner, and returns the work done. Every call must pass the
    /// same stretch, which has at least two stops.
    std::size_t step(const RouteStretch& stretch, Route& route);
    bool is_done(const RouteStretch& stretch) const { return corner_ + 1 == stretch.stops.size(); }

private:
    // A straight line from the last corner to a later stop.
    struct Shortcut {
        std::size_t end = 0;
        Vec2 span;
        float narrowest = 0;  // The least clearance of the stops that it replaces.
        float cost = 0;       // The cost of the steps that it replaces.

        Shortcut extended(const RouteStretch& stretch, std::size_t steps) const;
    };

    void add_corner(const RouteStretch& stretch, Route& route);

    std::size_t corner_ = 0;
    Shortcut best_;          // The longest that is known to be good.
    std::size_t limit_ = 0;  // The first stop that is known to be out of reach.
};

}  // namespace toroids::ai
