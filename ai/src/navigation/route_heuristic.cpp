#include "toroids/ai/navigation/route_heuristic.hpp"

#include <limits>

namespace toroids::ai {

RouteHeuristic::RouteHeuristic(const TileMap& tiles, std::span<const LinkEdge> links, Cell goal,
                               float radius)
    : goal_(goal) {
    const auto is_shortcut = [&](const LinkEdge& link) {
        return link.edge.clearance >= radius &&
               link.edge.cost < tiles.octile_distance(link.from, link.edge.to);
    };
    const auto to_goal = [&](NodeId tile) { return tiles.octile_distance(tiles.cell(tile), goal); };
    // A route that takes any shortcut pays for a last one, and for the way on from there.
    float by_last_link = std::numeric_limits<float>::infinity();
    for (const LinkEdge& link : links) {
        if (is_shortcut(link))
            by_last_link = std::min(by_last_link, link.edge.cost + to_goal(link.edge.to));
    }
    for (const LinkEdge& link : links) {
        const float onward = link.edge.cost + std::min(to_goal(link.edge.to), by_last_link);
        if (is_shortcut(link) && onward < to_goal(link.from))
            shortcuts_.push_back({tiles.cell(link.from), onward});
    }
}

}  // namespace toroids::ai
