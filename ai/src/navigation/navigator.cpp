#include "toroids/ai/navigation/navigator.hpp"

namespace toroids::ai {
namespace {

// The path-following lookahead, and how far the goal may move before a replan.
constexpr float lead = 2;
constexpr float goal_drift = 1.5f;
// An unreachable goal costs a search of the whole map, so while it stays put the replan interval is
// multiplied by this.
constexpr int hopeless_patience = 6;

// Tries up to three path-following targets, farthest first, and returns the first that the agent
// can fly straight to.
std::optional<Point> carrot(const NavMap& map, Route& route, const Mover& self, float radius,
                            PathFollowing following) {
    const Torus& torus = map.terrain.torus;
    const float tile = map.tiles->tile_size().x;
    for (const auto& [how, tiles] :
         {std::pair(following, lead), std::pair(PathFollowing::Nearest, lead),
          std::pair(PathFollowing::Nearest, lead / 3)}) {
        const Point at = follow(torus, route, self, how, tiles * tile);
        if (map.terrain.is_open({self.at, torus.displacement(self.at, at)}, radius)) return at;
    }
    return std::nullopt;
}

}  // namespace

Point navigate(const NavMap& map, Navigator& navigator, const Mover& self, Point goal,
               Clearance room, const PathfindingParams& way, Ticks now) {
    const Terrain& terrain = map.terrain;
    const Torus& torus = terrain.torus;
    const Segment straight{self.at, torus.displacement(self.at, goal)};
    // Hysteresis: the agent leaves a route for a straight line only once that has clearance to
    // spare, so that it does not flicker between the two.
    const float spare = navigator.is_direct() ? 0 : room.needed / 4;
    if (!map.tiles || terrain.is_open(straight, room.needed + spare)) {
        // Update the plan in place, because this runs on nearly every call and a Route is large.
        auto& [route, status, expanded] = navigator.plan;
        route.points.clear();
        route.points.push_back(self.at);
        route.points.push_back(goal);
        route.leg = 0;
        status = SearchStatus::Found;
        expanded = 0;
        navigator.planned_to.reset();
        return goal;
    }

    const float tile = map.tiles->tile_size().x;
    Route& route = navigator.plan.route;
    std::optional<Point> next;
    bool wanted = navigator.is_direct();
    if (!wanted) {
        next = carrot(map, route, self, room.needed, way.following);
        const bool drifted = torus.distance(*navigator.planned_to, goal) > goal_drift * tile;
        const bool stale = drifted || !next || distance_left(torus, route, self.at) < tile;
        const int wait =
            way.patience.count * (navigator.is_lost() && !drifted ? hopeless_patience : 1);
        wanted = stale && now - navigator.planned_at >= Ticks{wait};
    }
    if (wanted) {
        navigator = {plan_route(terrain, *map.tiles, self.at, goal, room, way.strategy), goal, now};
        next = carrot(map, route, self, room.needed, way.following);
    }
    return next.value_or(route.points[route.leg + 1U]);
}

}  // namespace toroids::ai
