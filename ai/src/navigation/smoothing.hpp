// Path smoothing by string pulling: from each corner, go straight to the farthest stop that can be
// reached. It suits a cheapest path of tiles, which already passes close to what it goes round.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "toroids/ai/navigation/search.hpp"
#include "toroids/ai/navigation/tile_map.hpp"

namespace toroids::ai {

struct PathStop {
    Point at;
    float clearance = 0;
};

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

/// Returns the first stop, the last, and those where the path must turn. A shortcut is taken only
/// if it is open, and costs no more than the stretch that it replaces.
std::vector<Point> pull_string(const Terrain& terrain, const TileMap& tiles,
                               std::span<const PathStop> stops, Clearance clearance);

}  // namespace toroids::ai
