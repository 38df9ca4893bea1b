#include "toroids/ai/navigation/navigator.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include "toroids/ai/navigation/drawing.hpp"
#include "toroids/ai/navigation/route_changes.hpp"

namespace toroids::ai {
namespace {

// The path-following lookahead, and how far the goal may move before a replan.
constexpr float lookahead_tiles = 2;
constexpr float max_goal_drift_tiles = 1.5f;
// An agent that is nearer than this to the point that it chases has caught it.
constexpr float min_chase_tiles = 0.25f;
// An agent that is this much farther than its reach from the line of a link has given the link up.
constexpr float max_link_stray_tiles = 2;
// An unreachable goal costs a search of the whole map, so while it stays put the replan interval is
// multiplied by this.
constexpr int no_path_interval_factor = 6;

// This runs on nearly every call and a Route is large, so it changes the route in place.
void set_single_leg(Route& route, Point from, Point to) {
    route.points.clear();
    route.points.push_back(from);
    route.points.push_back(to);
    route.leg = 0;
    route.links.clear();
}

Point go_direct(const NavMap& map, Navigator& navigator, Point from, Point to, RouteStatus status) {
    set_single_leg(navigator.plan.route, from, to);
    navigator.plan.status = status;
    navigator.plan.expanded = 0;
    navigator.plan.revision = map.revision();
    navigator.planned_to.reset();
    navigator.search = {};
    return to;
}

float goal_drift(const Space& space, const Navigator& navigator, Point goal) {
    return space.distance(navigator.planned_to.value_or(goal), goal);
}

// A route that takes links must get to a first one, and on from a last one.
bool links_could_be_cheaper(const NavMap& map, Point from, Point to, float radius) {
    const Space& space = map.terrain.space;
    float to_first = std::numeric_limits<float>::infinity();
    float from_last = to_first;
    for (const auto& [link, tile, edge] : map.links().edges()) {
        if (edge.clearance < radius || link.cost >= space.distance(link.from, link.to)) continue;
        to_first = std::min(to_first, space.distance(from, link.from) + link.cost / 2);
        from_last = std::min(from_last, link.cost / 2 + space.distance(link.to, to));
    }
    return to_first + from_last < space.distance(from, to);
}

// One call of navigate(), on a map that has tiles.
struct NavigationStep {
    const NavMap& map;
    const TileMap& tiles;
    Navigator& navigator;
    const Mover& self;
    Point goal;
    Clearance clearance;
    const PathfindingParams& params;
    Ticks now;
    DebugSink debug;

    const Space& space = map.terrain.space;
    Route& route = navigator.plan.route;
    float tile = tiles.tile_size().x;
    float radius = std::max(clearance.required, tiles.min_clearance());

    Point run() {
        if (navigator.link_to_take() && stays_on_link()) return route.points[route.leg + 1];
        if (is_straight_best()) return go_direct(map, navigator, self.at, goal, RouteStatus::Found);

        std::optional<Point> next;
        bool must_search = navigator.is_direct();
        if (!must_search) {
            const ChangeEffect effect = effect_of_map_changes();
            navigator.plan.revision = map.revision();
            if (effect != ChangeEffect::Blocked) next = reachable_chase_point();
            must_search = effect != ChangeEffect::None || is_replan_due(next.has_value());
        }
        if (must_search && !navigator.search) begin_search();
        if (navigator.search) {
            if (!next) wait_here();
            advance_search();
            next = reachable_chase_point();
        }
        if (const auto link = route.next_link(); link && has_reached(route.points[link->leg])) {
            route.leg = link->leg;
            next.reset();
        }
        return next ? *next : next_corner();
    }

    // Rounding can hold an agent on a leg whose end it stands on, so this looks past such a corner.
    Point next_corner() {
        while (route.leg + 1 < route.legs() && !route.link_at(route.leg) &&
               space.distance(self.at, route.points[route.leg + 1]) < tiles.min_clearance())
            ++route.leg;
        return route.points[route.leg + 1];
    }

    bool is_straight_best() const {
        const Segment straight{self.at, space.displacement(self.at, goal)};
        // Hysteresis: the agent leaves a route for a straight line only once that has clearance to
        // spare, so that it does not flicker between the two.
        const float hysteresis = navigator.is_direct() ? 0 : clearance.required / 4;
        return map.terrain.is_open(straight, radius + hysteresis) &&
               tiles.cost_along(straight) <= 1.001f * length(straight.span) &&
               !links_could_be_cheaper(map, self.at, goal, clearance.required);
    }

    bool has_reached(Point at) const {
        const Vec2 offset = space.displacement(self.at, at);
        return length(offset) <= params.link_reach_tiles * tile &&
               !map.terrain.cast({self.at, offset}, 0);
    }

    // Moves the route on if the agent has come to the end of its link, and drops the route if the
    // agent has left the link or, before setting off, has found the way blocked.
    bool stays_on_link() {
        const Point entry = route.points[route.leg];
        const Point exit = route.points[route.leg + 1];
        if (has_reached(exit) && space.distance(self.at, exit) <= space.distance(self.at, entry)) {
            ++route.leg;
            return false;
        }
        const float stray = length(offset_to(space, self.at, route.segment(space, route.leg)));
        const bool is_blocked =
            has_reached(entry) && effect_of_map_changes() == ChangeEffect::Blocked;
        if (stray <= (params.link_reach_tiles + max_link_stray_tiles) * tile && !is_blocked)
            return true;
        navigator = {};
        return false;
    }

    ChangeEffect effect_of_map_changes() const {
        return effect_of_changes(map, navigator.plan, {self.at, {}, clearance.required},
                                 params.shortcut_range_tiles * tile);
    }

    bool is_replan_due(bool is_on_route) const {
        if (now < navigator.planned_at) return true;  // The caller's clock has gone back.
        const bool drifted = goal_drift(space, navigator, goal) > max_goal_drift_tiles * tile;
        const bool stale = drifted || !is_on_route ||
                           (!route.next_link() && distance_left(space, route, self.at) < tile);
        const int wait = params.min_replan_interval.count *
                         (navigator.is_lost() && !drifted ? no_path_interval_factor : 1);
        return stale && now - navigator.planned_at >= Ticks{wait};
    }

    void wait_here() { set_single_leg(route, self.at, self.at); }

    void begin_search() {
        navigator.search =
            CopyOnWrite(RouteSearch(map, {self.at, goal, clearance, params.strategy}));
        navigator.plan.status = RouteStatus::InProgress;
        navigator.plan.revision = map.revision();
        navigator.planned_to = goal;
        navigator.planned_at = now;
    }

    void advance_search() {
        RouteSearch& search = navigator.search.edit();
        const bool finished = search.advance(params.node_budget);
        if (params.draws_search) search.draw(debug);
        navigator.plan.expanded = static_cast<std::uint32_t>(search.expanded());
        if (!finished) return;
        navigator.plan = search.plan();
        navigator.search = {};
        // The search saw the agent and the map as they were when it began. The next call deals with
        // a change that does not block the route.
        if (!join_route() || effect_of_map_changes() == ChangeEffect::Blocked) {
            wait_here();
            begin_search();
        }
    }

    // Picks the nearest leg that the agent has in sight. Returns whether there is one.
    bool join_route() {
        if (self.at == route.points.front()) return true;
        std::optional<float> nearest;
        for (std::uint32_t leg = 0; leg < route.legs() && !route.link_at(leg); ++leg) {
            const Vec2 way = offset_to(space, self.at, route.segment(space, leg));
            if ((nearest && length(way) >= *nearest) || map.terrain.cast({self.at, way}, 0))
                continue;
            nearest = length(way);
            route.leg = leg;
        }
        return nearest.has_value();
    }

    // Whether a straight way crosses ground that costs more than the ground at its end.
    bool cuts_through_costly_ground(Segment way) const {
        if (!tiles.has_costs()) return false;
        const Cell end = tiles.cell(tiles.tile_at(space.moved(way.start, way.span)));
        return tiles.cost_along(way) > 1.001f * tiles[end].cost * length(way.span);
    }

    // Tries up to three path-following targets, farthest first, and returns the first that the
    // agent can fly straight to. Only the nearest may cut a corner across costly ground.
    std::optional<Point> reachable_chase_point() {
        for (const auto& [how, ahead] : {std::pair(params.following, lookahead_tiles),
                                         std::pair(PathFollowing::Nearest, lookahead_tiles),
                                         std::pair(PathFollowing::Nearest, lookahead_tiles / 3)}) {
            const ChasePoint chase = chase_point(space, route, self, how, ahead * tile);
            const Segment way{self.at, space.displacement(self.at, chase.at)};
            if (!map.terrain.is_open(way, radius) ||
                (ahead == lookahead_tiles && cuts_through_costly_ground(way)))
                continue;
            cut_hairpin(space, route, self, chase, min_chase_tiles * tile);
            return chase.at;
        }
        return std::nullopt;
    }
};

}  // namespace

Point navigate(const NavMap& map, Navigator& navigator, const Mover& self, Point goal,
               Clearance clearance, const PathfindingParams& params, Ticks now, DebugSink debug) {
    const Space& space = map.terrain.space;
    Point target;
    if (map.tiles) {
        target =
            NavigationStep{map, *map.tiles, navigator, self, goal, clearance, params, now, debug}
                .run();
    } else {
        const Point end = space.has_edges() ? space.clamped(goal, clearance.required) : goal;
        target = go_direct(map, navigator, self.at, end,
                           end == goal ? RouteStatus::Found : RouteStatus::EndsNearGoal);
    }
    if (debug.wants(Layer::Navigation)) {
        draw_route(map, navigator.plan, clearance.required, debug);
        debug.cross(Layer::Navigation, Tone::Strong, target, clearance.required / 2);
    }
    return target;
}

Status arrival_status(const NavMap& map, const Navigator& navigator, Point at, Point goal,
                      float reach) {
    const Space& space = map.terrain.space;
    const Route& route = navigator.plan.route;
    // Until the next search, the plan may be for an earlier goal, and say nothing about this one.
    const float drift = goal_drift(space, navigator, goal);
    if (navigator.is_lost() && map.tiles) {
        const float max_drift = max_goal_drift_tiles * map.tiles->tile_size().x;
        return drift <= max_drift ? Status::Failure : Status::Running;
    }
    if (drift > reach || navigator.is_searching() || route.legs() == 0 || route.next_link())
        return Status::Running;
    return distance_left(space, route, at) <= reach ? Status::Success : Status::Running;
}

}  // namespace toroids::ai
