// The A* heuristic for a map with links. Distance alone would overestimate wherever a link costs
// less than the ground that it covers, as a teleporter does, and A* would then miss it. So this is
// the least of the octile distance to the goal and, for each such link, the distance to that link
// plus a lower bound on the cost from there. It is admissible and consistent.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "toroids/ai/navigation/links.hpp"
#include "toroids/ai/navigation/tile_map.hpp"

namespace toroids::ai {

class RouteHeuristic {
public:
    RouteHeuristic() = default;
    /// For an agent of `radius`. It takes time in proportion to the links.
    RouteHeuristic(const TileMap& tiles, std::span<const LinkEdge> links, Cell goal, float radius);

    /// A lower bound on the cost from a tile to the goal. It takes time in proportion to the links
    /// that could shorten a route to that goal.
    float operator()(const TileMap& tiles, Cell from) const {
        float least = tiles.octile_distance(from, goal_);
        for (const Shortcut& shortcut : shortcuts_)
            least = std::min(least, tiles.octile_distance(from, shortcut.entry) + shortcut.onward);
        return least;
    }

private:
    struct Shortcut {
        Cell entry;
        float onward = 0;  // A lower bound on the cost from `entry` to the goal, by this link.
    };

    Cell goal_;
    std::vector<Shortcut> shortcuts_;
};

}  // namespace toroids::ai
