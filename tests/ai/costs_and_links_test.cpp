// Tests of area costs and links, and of what navigation draws.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "navigation_oracles.hpp"
#include "support/catch.hpp"
#include "toroids/ai/groups/gates.hpp"
#include "toroids/ai/navigation/drawing.hpp"
#include "toroids/ai/navigation/navigator.hpp"
#include "toroids/ai/navigation/route_changes.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

// An agent that crosses a flat, empty field from left to right.
struct OpenFieldFixture {
    Space space{{1000, 600}, Wrap::None};
    NavMap map{{space}, {10}};
    PathfindingParams params{.strategy =
                                 GENERATE(SearchStrategy::AStar, SearchStrategy::Hierarchical)};
    Navigator navigator;
    Mover agent{space.point({100, 300})};
    Point goal = space.point({900, 300});
    Wall swamp{{space.point({500, 250}), {0, 100}}, 80};
    Link jump{LinkId{7}, space.point({200, 100}), space.point({800, 100}), 20};
    int tick = 0;

    Point aim(DebugSink debug = {}) {
        return navigate(map, navigator, agent, goal, {8}, params, {++tick}, debug);
    }
    bool searches() {
        aim();
        return navigator.planned_at.count == tick;
    }
    // Stops at the goal, or at a link.
    void walk() {
        for (int i = 0; i < 1000 && agent.at != goal; ++i) {
            const Point next = aim();
            if (navigator.link_to_take()) return;
            agent.at = space.distance(agent.at, next) < 4
                           ? next
                           : space.moved(agent.at, limited(space.displacement(agent.at, next), 4));
        }
    }
};

}  // namespace

TEST_CASE("with costs and links the heuristic is consistent, and smoothing adds no cost") {
    int by_link = 0;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed));
        NavMap map(scene.terrain(4, 0), {40, 60});
        add_costs_and_links(scene, map);
        const TileMap& tiles = map.tiles.value();
        const Graph graph = graph_of(tiles, map.links());
        const NodeId from = tiles.tile_at(scene.point_with_clearance(map.terrain, 45));
        const NodeId to = tiles.tile_at(scene.point_with_clearance(map.terrain, 45));
        const RouteHeuristic heuristic(tiles, map.links().edges(), tiles.cell(to), 12);
        float worst_drop = heuristic(tiles, tiles.cell(to));
        for (std::size_t i = 0; i < graph.size(); ++i) {
            for (const Edge& edge : graph.edges(node(i))) {
                if (edge.clearance < 12) continue;
                worst_drop =
                    std::max(worst_drop, heuristic(tiles, tiles.cell(node(i))) - edge.cost -
                                             heuristic(tiles, tiles.cell(edge.to)));
            }
        }
        REQUIRE(worst_drop < 0.01f);

        const double cheapest = dijkstra(graph, from, [](const Edge& edge) {
            return edge.clearance < 12 ? unreachable : edge.cost;
        })[index_of(to)];
        const RoutePlan plan = plan_route(map, tiles.centre(from), tiles.centre(to), {12});
        REQUIRE((plan.status == RouteStatus::Found) == (cheapest < unreachable));
        require_flyable(map.terrain, plan.route, 12);
        float cost = sampled_cost(map, plan.route);
        for (const RouteLink& used : plan.route.links) {
            const auto links = map.links().edges();
            cost += std::ranges::find(links, used.id, [](auto& edge) {
                        return edge.link.id;
                    })->link.cost;
            ++by_link;
        }
        REQUIRE(cost <= cheapest + 25);  // Sampling errs by a step at each change of cost.
    }
    CHECK(by_link > 0);
}

TEST_CASE("an agent that follows a route round a pond does not cut its corners") {
    const Space space({400, 400}, Wrap::None);
    NavMap map({space}, {20, 40});
    map.set_cost({{space.point({200, 400}), {0, -200}}, 35}, 20);
    const Point goal = space.point({280, 380});
    Mover agent{space.point({120, 380})};
    Navigator navigator;
    float waded = 0;
    for (int tick = 0; tick < 600; ++tick) {
        const Point aim = navigate(map, navigator, agent, goal, {5}, {}, {tick});
        const Vec2 step = limited(space.displacement(agent.at, aim), 2);
        waded += map.tiles->cost_along({agent.at, step}) - length(step);
        agent = {space.moved(agent.at, step), step / tick_seconds};
    }
    CHECK(space.distance(agent.at, goal) < 1);
    CHECK(waded / 19 < 10);
}

TEST_CASE("the cost along a segment is the sum over small steps") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed));
        NavMap map = NavMap({scene.space}, {60}).rebased(scene.shift());
        add_costs_and_links(scene, map);
        const Route route{{scene.point(), scene.point()}};
        REQUIRE(map.tiles.value().cost_along(route.segment(scene.space, 0)) ==
                about(sampled_cost(map, route), 25));
    }
}

TEST_CASE_METHOD(OpenFieldFixture, "an agent goes round costly ground only if that is cheaper") {
    CHECK(aim() == goal);
    map.set_cost(swamp, 10);
    CHECK(aim() != goal);
    CHECK(sampled_cost(map, navigator.plan.route) < 950);

    map.set_cost({{space.point({500, 20}), {}}, 15}, 5);
    CHECK_FALSE(searches());
    map.set_cost(swamp, 1.02f);
    CHECK(searches());
    CHECK(distance_left(space, navigator.plan.route, agent.at) < 820);
    map.set_cost(swamp, 3);
    CHECK(searches());
    map.set_cost(swamp, 1);
    CHECK(aim() == goal);
}

TEST_CASE_METHOD(OpenFieldFixture,
                 "an agent is told to take a link, and carries on from its far end") {
    const bool walled = GENERATE(false, true);
    if (walled) map.add_wall({{space.point({500, 0}), {0, 600}}, 5});
    aim();
    CHECK(navigator.is_lost() == walled);
    map.add_link(jump);
    walk();
    REQUIRE(navigator.link_to_take() == jump.id);
    CHECK(space.distance(agent.at, jump.from) <= 5);
    agent.at = space.interpolate(jump.from, jump.to, 0.7f);
    CHECK(aim() == jump.to);
    agent.at = jump.to;
    walk();
    REQUIRE(agent.at == goal);

    goal = space.point({100, 300});
    aim();
    CHECK(navigator.plan.route.links.empty());
    CHECK(navigator.is_lost() == walled);
    CHECK(map.remove_link(jump.id));
    jump.two_way = true;
    map.add_link(jump);
    walk();
    CHECK(aim() == jump.from);
}

TEST_CASE_METHOD(OpenFieldFixture,
                 "an agent does not use a link that is dear, narrow, covered or gone") {
    const auto uses = [&](const Link& link) {
        map.remove_link(link.id);
        map.add_link(link);
        aim();
        return !navigator.plan.route.links.empty();
    };
    CHECK_FALSE(uses({jump.id, jump.from, jump.to, 590}));
    CHECK_FALSE(uses({jump.id, jump.from, jump.to, 20, false, 7}));
    CHECK(uses(jump));
    const Wall crate{{jump.to, {}}, 20};
    map.add_wall(crate);
    CHECK(aim() == goal);
    map.remove_wall(crate);
    walk();
    CHECK(navigator.link_to_take() == jump.id);
    map.remove_link(jump.id);
    CHECK(aim() == goal);
    CHECK_FALSE(map.remove_link(jump.id));
}

TEST_CASE_METHOD(OpenFieldFixture,
                 "navigation draws the route, its links, the target and the search") {
    map.add_link(jump);
    params.draws_search = true;
    std::vector<DebugShape> shapes;
    const DebugSink debug(shapes, {Layer::Navigation});
    const Point target = aim(debug);
    const auto count = [&](DebugShape::Kind kind) {
        return static_cast<std::size_t>(std::ranges::count(shapes, kind, &DebugShape::kind));
    };
    CHECK(count(DebugShape::Kind::Arrow) == navigator.plan.route.legs() - 1);
    CHECK(count(DebugShape::Kind::Dashes) == 1);
    CHECK(count(DebugShape::Kind::Tile) == navigator.plan.expanded + 1);
    CHECK(shapes.back().at == target);

    shapes.clear();
    draw_map(map, 8, debug);
    CHECK(count(DebugShape::Kind::Tile) == 100 * 60 - 98 * 58);
    CHECK(count(DebugShape::Kind::Dashes) == 1);
}

TEST_CASE_METHOD(OpenFieldFixture, "a route is blocked when the agent no longer fits its link") {
    map.add_link(jump);
    aim();
    REQUIRE(navigator.plan.route.next_link());
    SECTION("a wall covers the exit, and the next leg leads out of that wall") {
        map.add_wall({{space.moved(jump.to, {-2, -4}), {}}, 15});
    }
    SECTION("the link is replaced by a narrower one") {
        map.remove_link(jump.id);
        jump.max_radius = 7;
        map.add_link(jump);
    }
    CHECK(effect_of_changes(map, navigator.plan, {agent.at, {}, 8}, 0) == ChangeEffect::Blocked);
    aim();
    CHECK_FALSE(navigator.plan.route.next_link());
}

TEST_CASE_METHOD(OpenFieldFixture, "an agent of no size may take a link of no width") {
    jump.max_radius = 0;
    map.add_link(jump);
    CHECK(plan_route(map, agent.at, goal, {}, params.strategy).route.next_link());
}

TEST_CASE_METHOD(OpenFieldFixture, "a walk succeeds at the end of its route, and fails with none") {
    const auto status = [&] { return arrival_status(map, navigator, agent.at, goal, 5); };
    CHECK(status() == Status::Running);
    map.add_wall({{goal, {}}, 10});
    params.node_budget = 20;
    do {
        agent.at = space.moved(agent.at, limited(space.displacement(agent.at, aim()), 4));
    } while (status() == Status::Running && tick < 1000);
    CHECK(status() == Status::Success);
    CHECK(navigator.plan.status == RouteStatus::EndsNearGoal);
    CHECK(space.distance(agent.at, goal) < 35);

    // A plan for one goal says nothing about the next.
    goal = space.point({100, 300});
    CHECK(status() == Status::Running);
    map.add_wall({{space.point({700, 0}), {0, 600}}, 5});
    params = {.strategy = params.strategy, .min_replan_interval = {0}};
    aim();
    CHECK(status() == Status::Failure);
    goal = space.point({900, 100});
    CHECK(status() == Status::Running);
}

TEST_CASE_METHOD(OpenFieldFixture, "the label of a lost agent says if it is too wide for the map") {
    map.add_wall({{space.point({500, 0}), {0, 600}}, 5});
    for (const float radius : {40.0f, 41.0f}) {
        std::vector<DebugShape> shapes;
        navigator = {};
        navigate(map, navigator, agent, goal, {radius}, params, {},
                 DebugSink(shapes, {Layer::Navigation}));
        const std::string label = radius > 40 ? "no path: radius is over max_clearance" : "no path";
        CHECK(std::ranges::count(shapes, label, &DebugShape::text) == 1);
    }
}

TEST_CASE_METHOD(OpenFieldFixture, "a link passes through no gate, and uses none of the range") {
    map.add_link(jump);
    aim();
    const std::vector<Gate> gates{{space.point({500, 100}), {1, 0}, 50},
                                  {space.point({850, 200}), {0, 1}, 50}};
    CHECK(next_crossing(space, gates, navigator.plan.route, agent.at, 600) == Crossing{1, true});
}

TEST_CASE("a map rejects what it cannot use, and stays as it was") {
    const Space space({100, 100}, Wrap::None);
    NavMap map({space}, {10});
    const Wall spot{{space.point({50, 50}), {}}, 5};
    map.add_link({LinkId{1}, space.point({10, 10}), space.point({90, 90})});
    CHECK_THROWS_WITH(map.add_link({LinkId{1}}), "link 1 is already in the map");
    CHECK_THROWS_AS(map.add_link({LinkId{2}, space.point({-5, 0})}), std::invalid_argument);
    CHECK_THROWS_AS(map.add_link({.cost = -1}), std::invalid_argument);
    CHECK_THROWS_AS(map.set_cost(spot, 0.5f), std::invalid_argument);
    CHECK_THROWS_AS(map.set_cost(spot, NAN), std::invalid_argument);
    CHECK_THROWS_AS(map.add_wall({{{}, {INFINITY, 0}}}), std::invalid_argument);
    CHECK(map.revision() == 1);
    CHECK_THROWS_AS(NavMap({space}, {0}), std::invalid_argument);
    CHECK_THROWS_AS(NavMap({space, {spot}}, {0.001f}), std::invalid_argument);
}
