// Tests of route planning, path following and breadcrumb trails. Routes are checked by sampling
// their legs, and by flying them.
#include <array>
#include <cstdint>

#include "navigation_oracles.hpp"
#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/navigation/navigator.hpp"
#include "toroids/ai/navigation/regions.hpp"
#include "toroids/ai/navigation/trail.hpp"
#include "toroids/ai/navigation/waypoints.hpp"
#include "toroids/ai/steering/behaviours.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

// Two walls ring the torus, and the one on the seam has a narrow door and, farther off, a wide one.
struct TwoDoorsFixture {
    Torus space{{2000, 1000}};
    Terrain terrain{space,
                    {{{space.point({0, 265}), {0, 275}}, 10},
                     {{space.point({0, 760}), {0, 425}}, 10},
                     {{space.point({1000, 0}), {0, 1000}}, 10}}};
    NavMap map{terrain, {50, 80}};
    Point west = space.point({1700, 375});
    Point east = space.point({300, 375});

    RoutePlan plan(Clearance clearance) const { return plan_route(map, west, east, clearance); }

    // The y coordinate at which the route crosses the seam, or -1 if it does not.
    float door_taken(const Route& route) const {
        for (std::size_t leg = 0; leg < route.legs(); ++leg) {
            if (const auto share = cast_segment(space, route.segment(space, leg), {{}, {0, 1000}}))
                return space
                    .coordinates(
                        space.interpolate(route.points[leg], route.points[leg + 1], *share))
                    .y;
        }
        return -1;
    }
};

// A route that goes right across the seam for 400 units, then down for 300.
struct CornerRouteFixture {
    Torus space{{2000, 1000}};
    Route route{{space.point({1800, 100}), space.point({200, 100}), space.point({200, 400})}};

    bool is_at(Point at, Vec2 place) const { return space.distance(at, space.point(place)) < 0.1f; }
};

}  // namespace

TEST_CASE("every leg of a route from tile to tile can be flown, whatever the strategy") {
    int bent = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        RandomScene scene(seed, wrap_for(seed));
        const Terrain terrain = scene.terrain(6, 2);
        const NavMap map(terrain, {50, 60});
        for (const SearchStrategy strategy :
             {SearchStrategy::AStar, SearchStrategy::UniformCost, SearchStrategy::BreadthFirst,
              SearchStrategy::DepthFirst, SearchStrategy::Hierarchical}) {
            const Clearance clearance{scene.random.between(5, 25), scene.random.between(0, 60)};
            CAPTURE(seed, strategy);
            const Point from =
                map.tiles->centre(map.tiles->tile_at(scene.point_with_clearance(terrain, 65)));
            const Point to =
                map.tiles->centre(map.tiles->tile_at(scene.point_with_clearance(terrain, 65)));
            const RoutePlan plan = plan_route(map, from, to, clearance, strategy);
            require_flyable(terrain, plan.route, clearance.required);
            REQUIRE(plan.route.points[0] == from);
            if (plan.status == RouteStatus::Found) REQUIRE(plan.route.points.back() == to);
            if (plan.route.legs() > 1) ++bent;
        }
    }
    CHECK(bent > 100);
}

TEST_CASE("every leg of a route between any two clear places keeps off the walls") {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        RandomScene scene(seed, wrap_for(seed));
        const Terrain terrain = scene.terrain(6, 0);
        const NavMap map(terrain, {50, 60});
        for (int i = 0; i < 10; ++i) {
            CAPTURE(seed, i);
            const Clearance clearance{scene.random.between(5, 25), scene.random.between(0, 60)};
            const Point from = scene.point_with_clearance(terrain, clearance.required);
            const Point to = scene.point_with_clearance(terrain, clearance.required);
            const auto strategy = i % 2 == 0 ? SearchStrategy::AStar : SearchStrategy::Hierarchical;
            require_flyable(terrain, plan_route(map, from, to, clearance, strategy).route,
                            clearance.required);
        }
    }
}

TEST_CASE("routes, regions and next hops are the same wherever the seam is") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed));
        const Terrain terrain = scene.terrain(6, 2);
        const NavMap map(terrain, {seed < 20 ? 60.0f : 25.0f, 60});
        const Point origin = scene.shift();
        const NavMap shifted = map.rebased(origin);
        std::array<Point, 6> sites;
        std::array<Point, 6> moved;
        for (std::size_t i = 0; i < sites.size(); ++i) {
            sites.at(i) = scene.point_with_clearance(terrain, 15);
            moved.at(i) = Space::rebased(sites.at(i), origin);
        }

        const auto strategy = seed < 20 ? SearchStrategy::AStar : SearchStrategy::Hierarchical;
        const RoutePlan here = plan_route(map, sites[0], sites[1], {15, 40}, strategy);
        const RoutePlan there = plan_route(shifted, moved[0], moved[1], {15, 40}, strategy);
        REQUIRE(there.status == here.status);
        REQUIRE(there.expanded == here.expanded);
        REQUIRE(std::ranges::equal(there.route.points, here.route.points, {}, {},
                                   [&](Point at) { return Space::rebased(at, origin); }));
        const Waypoints hops(terrain, sites, 15);
        const Waypoints moved_hops(shifted.terrain, moved, 15);
        for (std::size_t i = 0; i < sites.size(); ++i) {
            REQUIRE(moved_hops.next_hop(node(0), node(i)) == hops.next_hop(node(0), node(i)));
            REQUIRE(region_outline(scene.space, moved, node(i)) ==
                    region_outline(scene.space, sites, node(i)));
        }
    }
}

TEST_CASE_METHOD(TwoDoorsFixture,
                 "a route takes the nearest door that fits, or its preferred width") {
    CHECK(door_taken(plan({15, 0}).route) == about(225, 15));
    CHECK(door_taken(plan({40, 0}).route) == about(650, 60));
    CHECK(door_taken(plan({15, 80}).route) == about(650, 85));
    CHECK(plan({15, 0}).route.legs() <= 3);
}

TEST_CASE_METHOD(TwoDoorsFixture, "with no path, a route leads as near to the goal as it can") {
    map.add_wall({{{}, {0, 1000}}, 10});
    const RoutePlan walled = plan({15, 0});
    CHECK(walled.status == RouteStatus::NoPath);
    CHECK(space.distance(walled.route.points.back(), space.point({1975, 375})) < 1);

    Navigator navigator;
    navigate(map, navigator, {west}, east, {15, 0}, {}, {});
    CHECK(navigator.is_lost());
}

TEST_CASE_METHOD(TwoDoorsFixture, "a navigator brings a ship through a door without touching it") {
    const PathfindingParams params{.following =
                                       GENERATE(PathFollowing::Nearest, PathFollowing::Predictive)};
    const Limits cruising{.speed = 150, .acceleration = 600};
    Mover ship{west, {}, 15};
    Navigator navigator;
    float min_gap = 1e9f;
    for (int tick = 0; tick < 600; ++tick) {
        const Point aim = navigate(map, navigator, ship, east, {40, 60}, params, {tick});
        step_point_mass(space, ship, arrive(space, ship, {aim}, cruising));
        min_gap = std::min(min_gap, clearance_at(space, ship.at, terrain.walls));
    }
    CHECK(min_gap > ship.radius);
    CHECK(space.distance(ship.at, east) < 10);
    CHECK(navigator.is_direct());
}

TEST_CASE_METHOD(TwoDoorsFixture, "a navigator replans only for a moved goal, and not at once") {
    Navigator navigator;
    const auto planned_at = [&](Vec2 drift, int tick) {
        navigate(map, navigator, {west}, space.moved(east, drift), {15, 0},
                 {.min_replan_interval = {20}}, {tick});
        return navigator.planned_at.count;
    };
    CHECK(planned_at({}, 5) == 5);
    CHECK(planned_at({20, 0}, 100) == 5);
    CHECK(planned_at({200, 0}, 101) == 101);
    CHECK(planned_at({}, 120) == 101);
    CHECK(planned_at({}, 121) == 121);
    CHECK(planned_at({}, 3) == 3);  // The clock has gone back.
}

TEST_CASE("an agent that stands on a corner is sent on, even if the next leg is too narrow") {
    const Space space({20, 20}, Wrap::None);
    const NavMap map({space, {{{space.point({10, 0}), {0, 9}}}, {{space.point({10, 11}), {0, 9}}}}},
                     {1});
    const Point corner = space.point({7.3f, 10.1f});
    const Point goal = space.point({13, 9.7f});
    Navigator navigator{.plan = {{{space.point({5, 10}), corner, goal}}, RouteStatus::Found},
                        .planned_to = goal};
    const Mover agent{space.moved(corner, {-0.0001f, 0})};  // As near as rounding may leave it.
    CHECK(navigate(map, navigator, agent, goal, {2.5f}, {}, {}) == goal);
}

TEST_CASE("an agent gets past a hairpin at the start of its route") {
    const Space space({20, 20}, Wrap::None);
    const NavMap map({space, {{{space.point({10, 0}), {0, 15}}, 0.1f}}}, {1});
    const Point goal = space.point({15, 5});
    const PathfindingParams params{
        .following = GENERATE(PathFollowing::Nearest, PathFollowing::Predictive),
        .min_replan_interval = {1000}};
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Random random{seed};
        Mover agent{space.point({5, 10})};
        Navigator navigator;
        navigate(map, navigator, agent, goal, {0.2f}, params, {});
        // The route first goes to and fro within a tile or so.
        const Route planned = navigator.plan.route;
        navigator.plan.route = {{agent.at}};
        for (int i = 0; i < 2; ++i) {
            const Vec2 way = direction(random.angle());
            navigator.plan.route.points.push_back(
                space.moved(agent.at, way * random.between(0, 1.5f)));
        }
        for (const Point corner : planned.points) navigator.plan.route.points.push_back(corner);
        for (int tick = 0; tick < 300 && !navigator.is_direct(); ++tick) {
            const Point aim = navigate(map, navigator, agent, goal, {0.2f}, params, {tick});
            agent.velocity = limited(space.displacement(agent.at, aim), 0.1f) * 60;
            agent = advanced(space, agent, 1 / 60.0f);
        }
        CAPTURE(seed);
        REQUIRE(navigator.is_direct());
    }
}

TEST_CASE_METHOD(CornerRouteFixture,
                 "the point to chase slides round the corner and stops at the end") {
    const auto chase = [&](Vec2 place, PathFollowing following) {
        return follow(space, route, {space.point(place), {200, 0}}, following, 100);
    };
    CHECK(is_at(chase({1950, 130}, PathFollowing::Nearest), {50, 100}));
    CHECK(is_at(chase({1950, 130}, PathFollowing::Predictive), {110, 100}));
    CHECK(is_at(chase({150, 100}, PathFollowing::Nearest), {200, 150}));
    CHECK(route.leg == 0);
    CHECK(distance_left(space, route, space.point({1950, 100})) == about(550, 0.1));
    CHECK(is_at(chase({210, 350}, PathFollowing::Nearest), {200, 400}));
    CHECK(route.leg == 1);
    CHECK(distance_left(space, route, space.point({200, 350})) == about(50, 0.1));
}

TEST_CASE_METHOD(CornerRouteFixture, "a ship slows for a corner just as its brakes require") {
    const auto speed_at = [&](float x) {
        return cornering_speed(space, route, space.point({x, 100}), 200, 100);
    };
    CHECK(speed_at(1800) == 200);
    CHECK(speed_at(200) < 100);
    CHECK(speed_at(150) == about(std::sqrt(speed_at(200) * speed_at(200) + 2 * 100 * 50), 0.1));
    route.points.back() = space.point({500, 100});
    CHECK(speed_at(200) == about(200, 0.1));
}

TEST_CASE_METHOD(CornerRouteFixture,
                 "a trail keeps its newest crumbs, and points follow its bends") {
    BreadcrumbTrail trail;
    int tick = 0;
    for (const Point at : route.points) {
        trail.drop(space, {at, {++tick}}, 50, 3);
        trail.drop(space, {space.moved(at, {40, 0}), {tick}}, 50, 3);
    }
    REQUIRE(trail.crumbs.size() == 3);
    const BreadcrumbTrail::Spot head{space.point({200, 420}), {0, 1}};
    CHECK(is_at(trail.behind(space, head, 120).at, {200, 300}));
    CHECK(is_at(trail.behind(space, head, 570).at, {1950, 100}));
    CHECK(trail.behind(space, head, 570).forward.x == about(1, 1e-4));
    CHECK(is_at(trail.behind(space, head, 820).at, {1700, 100}));

    trail.drop(space, {space.point({200, 500}), {4}}, 50, 3);
    CHECK(trail.crumbs.front().dropped == Ticks{2});
    trail.forget_before({3});
    CHECK(trail.crumbs.size() == 2);
}

TEST_CASE_METHOD(CornerRouteFixture,
                 "a pursuer takes the newest crumb that is in range and clear") {
    const BreadcrumbTrail trail{
        {{route.points[0], {1}}, {route.points[1], {2}}, {route.points[2], {3}}}};
    const Terrain walled{space, {{{space.point({1900, 200}), {250, 0}}, 10}}};
    const Point from = space.point({1900, 100});
    CHECK(trail.freshest({space}, from, 500, 10).value().dropped == Ticks{3});
    CHECK(trail.freshest(walled, from, 500, 10).value().dropped == Ticks{2});
    CHECK(trail.freshest({space}, from, 200, 10).value().dropped == Ticks{1});
    CHECK_FALSE(trail.freshest({space}, from, 50, 10));
}

TEST_CASE("no leg of a route between any two places goes against a current") {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        RandomScene scene(seed, wrap_for(seed));
        const Terrain terrain = scene.terrain(0, 1);
        const NavMap map(terrain, {50, 60});
        for (int i = 0; i < 10; ++i) {
            CAPTURE(seed, i);
            const Point from = scene.point_with_clearance(terrain, 10);
            const Point to = scene.point_with_clearance(terrain, 10);
            require_flyable(terrain, plan_route(map, from, to, {10, 0}).route, 10);
        }
    }
}

TEST_CASE("on a flat map a leg may cross the whole map, and nothing leads out of it") {
    const Space space({2000, 1000}, Wrap::None);
    NavMap map({space}, {50});
    if (GENERATE(false, true)) map.add_wall({{space.point({1000, 900}), {}}, 10});
    const Point from = space.point({25, 25});
    CHECK(plan_route(map, from, space.point({1975, 25}), {10}).route.legs() == 1);

    Navigator navigator;
    navigate(map, navigator, {from}, space.point({2010, 500}), {10}, {}, {});
    CHECK(navigator.plan.status == RouteStatus::EndsNearGoal);
    CHECK(space.edge_clearance(navigator.plan.route.points.back()) > 9.9f);
    CHECK(space.edge_clearance(BreadcrumbTrail{}.behind(space, {from, {1, 0}}, 300).at) >= 0);
}
