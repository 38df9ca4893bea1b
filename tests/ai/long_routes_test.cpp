// Tests of hierarchical search, against Dijkstra on the tiles, and of sliced search.
#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "navigation_oracles.hpp"
#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/navigation/grid_map.hpp"
#include "toroids/ai/navigation/navigator.hpp"
#include "toroids/ai/navigation/route_changes.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

// A corridor that doubles back 30 times, from the top left to the bottom left.
struct SerpentineFixture {
    GridMap map{20,
                63,
                [](Cell cell) {
                    const std::uint32_t gap = cell.row % 4 == 1 ? 19 : 0;
                    return GridCell{.blocked = cell.row % 2 == 1 && cell.column != gap};
                },
                {.cell_size = 10}};
    SearchStrategy strategy = GENERATE(SearchStrategy::AStar, SearchStrategy::Hierarchical);
    RouteQuery query{map.grid().centre({0, 0}), map.grid().centre({0, 62}), {3}, strategy};
};

// Whether the corner at the start of `leg` is sharp, and yet goes round nothing.
bool is_needless_spike(const Terrain& terrain, const Route& route, std::size_t leg) {
    const Segment in = route.segment(terrain.space, leg - 1);
    const Vec2 out = route.segment(terrain.space, leg).span;
    if (dot(unit(in.span), unit(out)) > -0.5f) return false;
    for (int part = 1; part <= 50; ++part) {
        const Vec2 span = in.span + out * (static_cast<float>(part) / 50);
        if (!terrain.is_open({in.start, span}, 0.1f)) return false;
    }
    return true;
}

}  // namespace

TEST_CASE("a hierarchical search finds a route just when the tiles have one, for any radius") {
    int found = 0;
    int lost = 0;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        RandomScene scene(seed, wrap_for(seed), 850, 1400);
        NavMap map(scene.terrain(seed % 3 == 0 ? 36 : 14, seed % 3 == 1 ? 2 : 0), {25, 60});
        if (seed >= 12) add_costs_and_links(scene, map);
        const TileMap& tiles = map.tiles.value();
        const Graph graph = graph_of(tiles, map.links());
        for (int i = 0; i < 8; ++i) {
            CAPTURE(seed, i);
            const Clearance clearance{scene.random.between(1, 30), scene.random.between(-60, 60)};
            const auto open_tile = [&] {
                NodeId tile = tiles.tile_at(scene.point());
                while (tiles.clearance(tile) < clearance.required)
                    tile = tiles.tile_at(scene.point());
                return tile;
            };
            const NodeId from = open_tile();
            const NodeId to = open_tile();
            const bool reachable = dijkstra(graph, from, [&](const Edge& edge) {
                                       return edge.clearance < clearance.required ? unreachable : 1;
                                   })[index_of(to)] < unreachable;
            const RoutePlan plan = plan_route(map, tiles.centre(from), tiles.centre(to), clearance,
                                              SearchStrategy::Hierarchical);
            REQUIRE(plan.status == (reachable ? RouteStatus::Found : RouteStatus::NoPath));
            REQUIRE(plan.route.points.front() == tiles.centre(from));
            REQUIRE((plan.route.points.back() == tiles.centre(to)) == reachable);
            require_flyable(map.terrain, plan.route, clearance.required);
            ++(reachable ? found : lost);
        }
    }
    CHECK(found > 80);
    CHECK(lost > 20);
}

TEST_CASE("hierarchical routes are nearly as short as those of A*, for far fewer nodes") {
    float plain_length = 0;
    float fast_length = 0;
    std::size_t plain_nodes = 0;
    std::size_t fast_nodes = 0;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        RandomScene scene(seed, wrap_for(seed), 2000, 3000);
        const NavMap map(scene.terrain(40, 0), {25});
        for (int i = 0; i < 10; ++i) {
            const Point from = scene.point_with_clearance(map.terrain, 15);
            const Point to = scene.point_with_clearance(map.terrain, 15);
            const RoutePlan plain = plan_route(map, from, to, {15});
            const RoutePlan fast = plan_route(map, from, to, {15}, SearchStrategy::Hierarchical);
            REQUIRE(fast.status == plain.status);
            if (plain.status != RouteStatus::Found) continue;
            plain_length += distance_left(scene.space, plain.route, from);
            fast_length += distance_left(scene.space, fast.route, from);
            plain_nodes += plain.expanded;
            fast_nodes += fast.expanded;
        }
    }
    CHECK(fast_length < 1.05f * plain_length);
    CHECK(fast_nodes * 10 < plain_nodes);
}

TEST_CASE("a goal that is near is tried on the tiles, and then on the hierarchy") {
    const Space space({2000, 2000}, Wrap::None);
    const NavMap map({space, {{{space.point({1000, 0}), {0, 1800}}, 5}}}, {10});
    const Point from = space.point({950, 100});
    const Point behind_wall = space.point({1050, 100});
    const Point beside = space.point({900, 150});
    CHECK(plan_route(map, from, beside, {5}, SearchStrategy::Hierarchical).expanded ==
          plan_route(map, from, beside, {5}).expanded);

    RouteSearch search(map, {from, behind_wall, {5}, SearchStrategy::Hierarchical});
    const std::size_t nodes =
        plan_route(map, from, behind_wall, {5}, SearchStrategy::Hierarchical).expanded;
    for (std::size_t slices = 1; !search.advance(50); ++slices)
        REQUIRE(search.expanded() == std::min(50 * slices, nodes));
    CHECK(search.plan().status == RouteStatus::Found);
    CHECK(search.expanded() * 10 < plan_route(map, from, behind_wall, {5}).expanded);
}

TEST_CASE("smoothing a long leg takes work in proportion to its length") {
    const auto strategy = GENERATE(SearchStrategy::AStar, SearchStrategy::Hierarchical);
    const auto slices_for = [&](std::uint32_t columns) {
        const GridMap map(columns, 3, [&](Cell cell) {
            return GridCell{.blocked = cell.row == 1 && cell.column + 1 < columns};
        });
        RouteSearch search(
            map, {map.grid().centre({0, 0}), map.grid().centre({0, 2}), {0.3f}, strategy});
        int slices = 0;
        while (!search.advance(20)) ++slices;
        const RoutePlan plan = search.plan();
        CHECK(plan.status == RouteStatus::Found);
        CHECK(plan.route.legs() <= 4);
        require_flyable(map.terrain, plan.route, 0.3f);
        return slices;
    };
    CHECK(slices_for(1000) < 5 * slices_for(250));
}

TEST_CASE("among walls of no thickness, a route of no width has no crossing and no spike") {
    const Space space({64, 48}, Wrap::None);
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random{seed};
        // Walls and ends lie on the tiles' centres and sides, where rounding decides most.
        const auto halves = [&](std::size_t count) {
            return static_cast<float>(1 + random.below(count)) / 2;
        };
        const auto place = [&] { return space.point({halves(126), halves(94)}); };
        Terrain terrain{space};
        for (int i = 0; i < 30; ++i)
            terrain.walls.push_back(
                {{place(), i % 2 == 1 ? Vec2{halves(28), 0} : Vec2{0, halves(28)}}});
        const NavMap map(terrain, {1});
        for (int i = 0; i < 20; ++i) {
            const Point from = place();
            const Point to = place();
            if (std::min(terrain.clearance(from, 1), terrain.clearance(to, 1)) < 0.1f) continue;
            CAPTURE(seed, i);
            const Route route = plan_route(map, from, to, {}, SearchStrategy::Hierarchical).route;
            for (std::size_t leg = 0; leg < route.legs(); ++leg)
                REQUIRE(terrain.clearance(route.segment(space, leg), 1) > 0);
            for (std::size_t leg = 1; leg < route.legs(); ++leg)
                CHECK_FALSE(is_needless_spike(terrain, route, leg));
        }
    }
}

TEST_CASE_METHOD(SerpentineFixture, "a route of many corners is not cut short") {
    const RoutePlan plan = plan_route(map, query.from, query.to, query.clearance, strategy);
    CHECK(plan.status == RouteStatus::Found);
    CHECK(plan.route.legs() > 30);
    CHECK(plan.route.points.back() == query.to);
    require_flyable(map.terrain, plan.route, 3);
}

TEST_CASE_METHOD(SerpentineFixture,
                 "a sliced search keeps to its budget, and to the map it began on") {
    const RoutePlan whole = plan_route(map, query.from, query.to, query.clearance, strategy);
    RouteSearch search(map, query);
    REQUIRE_FALSE(search.advance(0));
    std::size_t slices = 1;
    for (; !search.advance(7); ++slices) {
        REQUIRE(search.expanded() == std::min<std::size_t>(7 * slices, whole.expanded));
        REQUIRE(search.plan().status == RouteStatus::InProgress);
        map.set_blocked({10, 40}, true);
    }
    CHECK(slices > whole.expanded / 7 + 30);  // Building the route is sliced too.
    const RoutePlan sliced = search.plan();
    CHECK(sliced.expanded == whole.expanded);
    CHECK(std::ranges::equal(sliced.route.points, whole.route.points));
    CHECK(effect_of_changes(map, sliced, {query.from, {}, 3}, 0) == ChangeEffect::Blocked);

    search.restart(map, query);
    search.advance();
    CHECK(search.plan().status == RouteStatus::NoPath);
}

TEST_CASE_METHOD(SerpentineFixture,
                 "an agent with a small budget arrives on a map that keeps changing") {
    const PathfindingParams params{.strategy = strategy, .node_budget = 3};
    const Space& space = map.terrain.space;
    Navigator navigator;
    Mover agent{query.from};
    const Wall flapping{{map.grid().centre({10, 1}), {}}, 1};
    int ticks_searching = 0;
    for (int tick = 0; tick < 6000 && space.distance(agent.at, query.to) > 1; ++tick) {
        // The way is closed while the first search runs, and opens during the second.
        if (tick == 2) map.set_blocked({10, 40}, true);
        if (navigator.is_searching() && navigator.planned_at.count > 0)
            map.set_blocked({10, 40}, false);
        if (tick < 300 && !map.remove_wall(flapping)) map.add_wall(flapping);
        const Navigator snapshot = navigator;
        const std::size_t before = snapshot.search ? snapshot.search->expanded() : 0;
        const Point aim =
            navigate(map, navigator, agent, query.to, query.clearance, params, {tick});
        if (navigator.plan.expanded > before + 3 && navigator.is_searching()) FAIL("over budget");
        if (snapshot.search && snapshot.search->expanded() != before) FAIL("a copy changed");
        ticks_searching += navigator.is_searching() ? 1 : 0;
        agent.at = space.moved(agent.at, limited(space.displacement(agent.at, aim), 3));
        if (map.terrain.clearance(agent.at, 3) < 2.9f) FAIL("the agent touched a wall");
    }
    CHECK(ticks_searching > 10);
    CHECK(space.distance(agent.at, query.to) <= 1);
}
