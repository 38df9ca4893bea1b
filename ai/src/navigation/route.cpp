#include "toroids/ai/navigation/route.hpp"

namespace toroids::ai {
namespace {

struct Stop {
    Point at;
    float clearance = 0;
};

// The farthest stop that can be flown to straight from `from`. A short cut must have the agent's
// preferred clearance, or else as much as the stretch that it replaces.
std::size_t farthest_from(const Terrain& terrain, std::span<const Stop> stops, std::size_t from,
                          Clearance room) {
    constexpr float tolerance = 0.85f;
    const Torus& torus = terrain.torus;
    const Vec2 longest = torus.size() * 0.45f;
    float wanted = std::min(room.liked, stops[from].clearance);
    Vec2 way = torus.displacement(stops[from].at, stops[from + 1].at);
    std::size_t last = from + 1;
    for (; last + 1 < stops.size(); ++last) {
        wanted = std::min({wanted, stops[last].clearance, stops[last + 1].clearance});
        way += torus.displacement(stops[last].at, stops[last + 1].at);
        if (std::abs(way.x) > longest.x || std::abs(way.y) > longest.y ||
            !terrain.is_open({stops[from].at, way}, std::max(room.needed, wanted * tolerance)))
            break;
    }
    return last;
}

}  // namespace

RoutePlan plan_route(const Terrain& terrain, const TileMap& tiles, Point from, Point to,
                     Clearance room, SearchStrategy strategy) {
    const auto start = tiles.way_in(terrain, from, room.needed);
    if (!start) return {.route = {{from, from}}};
    const auto end = tiles.way_in(terrain, to, room.needed, true);
    const NodeId goal = end.value_or(tiles.tile_at(to));
    const SearchTree tree = search(
        tiles.graph(), {.from = *start,
                        .to = goal,
                        .strategy = strategy,
                        .room = room,
                        .estimate = [&](NodeId tile) { return tiles.open_cost(tile, goal); }});

    const auto stop_at = [&](Point at) {
        return Stop{at, gap_at(terrain.torus, at, terrain.walls)};
    };
    std::vector<Stop> stops{stop_at(from)};
    for (const NodeId tile : tree.path_to(tree.closest))
        stops.push_back({tiles.centre(tile), tiles.clearance(tile)});
    if (tree.status == SearchStatus::Found && stop_at(to).clearance >= room.needed)
        stops.push_back(stop_at(to));

    RoutePlan plan{{{from}}, tree.status, static_cast<std::uint32_t>(tree.expanded)};
    for (std::size_t i = 0; i + 1 < stops.size() && !plan.route.points.full();) {
        i = farthest_from(terrain, stops, i, room);
        plan.route.points.push_back(stops[i].at);
    }
    return plan;
}

}  // namespace toroids::ai
