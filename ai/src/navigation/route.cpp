#include "toroids/ai/navigation/route.hpp"

namespace toroids::ai {
namespace {

struct PathSmoothingPoint {
    Point at;
    float clearance = 0;
};

// The farthest stop that can be flown to straight from `from`. A short cut must have the agent's
// preferred clearance, or else as much as the stretch that it replaces.
std::size_t farthest_reachable_stop(const Terrain& terrain,
                                    std::span<const PathSmoothingPoint> stops, std::size_t from,
                                    Clearance clearance) {
    constexpr float tolerance = 0.85f;
    const Space& space = terrain.space;
    const Vec2 longest = space.period() * 0.45f;
    float min_clearance = std::min(clearance.preferred, stops[from].clearance);
    Vec2 offset = space.displacement(stops[from].at, stops[from + 1].at);
    std::size_t last = from + 1;
    for (; last + 1 < stops.size(); ++last) {
        min_clearance = std::min({min_clearance, stops[last].clearance, stops[last + 1].clearance});
        offset += space.displacement(stops[last].at, stops[last + 1].at);
        if (std::abs(offset.x) > longest.x || std::abs(offset.y) > longest.y ||
            !terrain.is_open({stops[from].at, offset},
                             std::max(clearance.required, min_clearance * tolerance)))
            break;
    }
    return last;
}

}  // namespace

RoutePlan plan_route(const NavMap& map, Point from, Point to, Clearance clearance,
                     SearchStrategy strategy) {
    if (!map.tiles) return {{{from, to}}, SearchStatus::Found, 0, map.revision()};
    const Terrain& terrain = map.terrain;
    const TileMap& tiles = *map.tiles;
    const auto start = tiles.entry_tile(terrain, from, clearance.required);
    if (!start) return {.route = {{from, from}}, .revision = map.revision()};
    const auto end = tiles.entry_tile(terrain, to, clearance.required, true);
    const NodeId goal = end.value_or(tiles.tile_at(to));
    const SearchTree tree = search(
        tiles, {.from = *start,
                .to = goal,
                .strategy = strategy,
                .clearance = clearance,
                .heuristic = [&](NodeId tile) { return tiles.octile_distance(tile, goal); }});

    const auto stop_at = [&](Point at) {
        return PathSmoothingPoint{
            at, terrain.clearance(at, std::max(clearance.required, clearance.preferred))};
    };
    std::vector<PathSmoothingPoint> stops{stop_at(from)};
    for (const NodeId tile : tree.path_to(tree.closest()))
        stops.push_back({tiles.centre(tile), tiles.clearance(tile)});
    if (tree.status() == SearchStatus::Found && stop_at(to).clearance >= clearance.required)
        stops.push_back(stop_at(to));

    RoutePlan plan{
        {{from}}, tree.status(), static_cast<std::uint32_t>(tree.expanded()), map.revision()};
    for (std::size_t i = 0; i + 1 < stops.size() && !plan.route.points.full();) {
        i = farthest_reachable_stop(terrain, stops, i, clearance);
        plan.route.points.push_back(stops[i].at);
    }
    return plan;
}

}  // namespace toroids::ai
