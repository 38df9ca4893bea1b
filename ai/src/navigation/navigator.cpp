#include "toroids/ai/navigation/navigator.hpp"

#include "route_changes.hpp"

namespace toroids::ai {
namespace {

// The path-following lookahead, and how far the goal may move before a replan.
constexpr float lookahead_tiles = 2;
constexpr float max_goal_drift_tiles = 1.5f;
// An unreachable goal costs a search of the whole map, so while it stays put the replan interval is
// multiplied by this.
constexpr int no_path_interval_factor = 6;

// Tries up to three path-following targets, farthest first, and returns the first that the agent
// can fly straight to.
std::optional<Point> reachable_chase_point(const NavMap& map, Route& route, const Mover& self,
                                           float radius, PathFollowing following) {
    const Space& space = map.terrain.space;
    const float tile = map.tiles->tile_size().x;
    for (const auto& [how, tiles] :
         {std::pair(following, lookahead_tiles), std::pair(PathFollowing::Nearest, lookahead_tiles),
          std::pair(PathFollowing::Nearest, lookahead_tiles / 3)}) {
        const Point at = follow(space, route, self, how, tiles * tile);
        if (map.terrain.is_open({self.at, space.displacement(self.at, at)}, radius)) return at;
    }
    return std::nullopt;
}

}  // namespace

Point navigate(const NavMap& map, Navigator& navigator, const Mover& self, Point goal,
               Clearance clearance, const PathfindingParams& params, Ticks now) {
    const Terrain& terrain = map.terrain;
    const Space& space = terrain.space;
    const Segment straight{self.at, space.displacement(self.at, goal)};
    // Hysteresis: the agent leaves a route for a straight line only once that has clearance to
    // spare, so that it does not flicker between the two.
    const float hysteresis = navigator.is_direct() ? 0 : clearance.required / 4;
    if (!map.tiles || terrain.is_open(straight, clearance.required + hysteresis)) {
        // Update the plan in place, because this runs on nearly every call and a Route is large.
        auto& [route, status, expanded, revision] = navigator.plan;
        route.points.clear();
        route.points.push_back(self.at);
        route.points.push_back(goal);
        route.leg = 0;
        status = SearchStatus::Found;
        expanded = 0;
        revision = map.revision();
        navigator.planned_to.reset();
        return goal;
    }

    const float tile = map.tiles->tile_size().x;
    Route& route = navigator.plan.route;
    std::optional<Point> next;
    bool needs_replan = navigator.is_direct();
    if (!needs_replan && navigator.plan.revision != map.revision()) {
        needs_replan = effect_of_changes(map, navigator.plan, self.at, clearance.required,
                                         params.shortcut_range_tiles * tile) != ChangeEffect::None;
        navigator.plan.revision = map.revision();
    }
    if (!needs_replan) {
        next = reachable_chase_point(map, route, self, clearance.required, params.following);
        const bool drifted =
            space.distance(*navigator.planned_to, goal) > max_goal_drift_tiles * tile;
        const bool stale = drifted || !next || distance_left(space, route, self.at) < tile;
        const int wait = params.min_replan_interval.count *
                         (navigator.is_lost() && !drifted ? no_path_interval_factor : 1);
        needs_replan = stale && now - navigator.planned_at >= Ticks{wait};
    }
    if (needs_replan) {
        navigator = {plan_route(map, self.at, goal, clearance, params.strategy), goal, now};
        next = reachable_chase_point(map, route, self, clearance.required, params.following);
    }
    return next.value_or(route.points[route.leg + 1U]);
}

}  // namespace toroids::ai
