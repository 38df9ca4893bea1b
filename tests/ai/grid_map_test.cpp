// Maps from plain grids are compared with the cells themselves.
#include "toroids/ai/navigation/grid_map.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "navigation_oracles.hpp"
#include "support/catch.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

// The cells that steps up, down, left and right can reach.
std::vector<bool> flood_open_cells(const GridMap& map, Cell start) {
    std::vector<bool> reached(map.grid().size());
    for (std::vector<Cell> stack{start}; !stack.empty();) {
        const Cell cell = stack.back();
        stack.pop_back();
        if (map.is_blocked(cell) || reached[map.grid().index(cell)]) continue;
        reached[map.grid().index(cell)] = true;
        for (const auto [right, down] : {TileStep{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
            if (const auto next = map.grid().moved(cell, right, down)) stack.push_back(*next);
        }
    }
    return reached;
}

// The distance to the nearest blocked square or edge.
float distance_to_blocked(const GridMap& map, Point at) {
    const Space& space = map.terrain.space;
    float least = space.edge_clearance(at);
    for (std::uint32_t i = 0; i < map.grid().size(); ++i) {
        if (!map.is_blocked(map.grid().cell(i))) continue;
        const Vec2 way = space.displacement(at, map.grid().centre(map.grid().cell(i)));
        const float half = map.grid().cell_size().x / 2;
        least = std::min(least, length({std::max(0.0f, std::abs(way.x) - half),
                                        std::max(0.0f, std::abs(way.y) - half)}));
    }
    return least;
}

}  // namespace

TEST_CASE("a grid's walls and routes agree with its cells, after any changes") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Random random{seed};
        const GridParams params{.cell_size = 10, .wrap = wrap_for(seed)};
        const auto any_cell = [&] {
            return Cell{static_cast<std::uint32_t>(random.below(21)),
                        static_cast<std::uint32_t>(random.below(18))};
        };
        GridMap map(21, 18, [&](Cell) { return GridCell{random.chance(0.35f)}; }, params);
        for (int i = 0; i < 20; ++i) map.set_blocked(any_cell(), random.chance(0.4f));
        const Cell start = any_cell();
        map.set_blocked(start, false);
        const GridMap rebuilt(
            21, 18, [&](Cell cell) { return GridCell{map.is_blocked(cell)}; }, params);
        REQUIRE(
            std::ranges::is_permutation(map.terrain.walls, rebuilt.terrain.walls, is_same_wall));

        const std::vector<bool> reached = flood_open_cells(map, start);
        for (int i = 0; i < 20; ++i) {
            const Cell cell = any_cell();
            const Point centre = map.grid().centre(cell);
            REQUIRE(map.tiles.value()[cell].clearance ==
                    about(rebuilt.tiles.value()[cell].clearance, 0.001));
            REQUIRE((map.terrain.clearance(centre, 1) < 0) == map.is_blocked(cell));
            if (map.is_blocked(cell)) continue;
            const Point at =
                map.terrain.space.moved(centre, {random.between(-5, 5), random.between(-5, 5)});
            REQUIRE(map.terrain.clearance(at, 500) == about(distance_to_blocked(map, at), 0.02));
            const RoutePlan plan =
                plan_route(map, map.grid().centre(start), centre, {4},
                           i % 2 == 0 ? SearchStrategy::AStar : SearchStrategy::Hierarchical);
            REQUIRE((plan.status == RouteStatus::Found) == reached[map.grid().index(cell)]);
            require_flyable(map.terrain, plan.route, 4);
        }
    }
}

TEST_CASE("rows of text give blocked cells and costs, and sight does not pass between corners") {
    GridMap map({".#..",  //
                 "#.9 "});
    CHECK(map.terrain.space.size() == Vec2{4, 2});
    CHECK((map.is_blocked({1, 0}) && !map.is_blocked({3, 1}) && map.is_blocked({4, 0})));
    CHECK(map.tiles.value()[Cell{2, 1}].cost == 9);
    map.set_cell_cost({2, 1}, 2);
    CHECK(map.tiles.value().cost_along({map.grid().centre({1, 1}), {2, 0}}) == about(3, 0.001));
    CHECK(cast_walls(map.terrain.space, {map.grid().centre({0, 0}), {1, 1}}, 0, map.terrain.walls));

    CHECK_THROWS_WITH(GridMap({"..", "."}), "row 1 of the grid is not as long as the first");
    CHECK_THROWS_AS(GridMap({".x"}), std::invalid_argument);
    CHECK_THROWS_AS(GridMap({""}), std::invalid_argument);
    CHECK_THROWS_AS(GridMap({".."}, {.wrap = Wrap::X}), std::invalid_argument);
    CHECK_THROWS_AS(map.set_blocked({4, 0}, true), std::invalid_argument);
}

TEST_CASE("a route ends near a goal that is a little inside blocked cells, or outside the grid") {
    const auto strategy = GENERATE(SearchStrategy::AStar, SearchStrategy::Hierarchical);
    const GridMap map(40, 40, [](Cell cell) { return GridCell{.blocked = cell.column >= 20}; });
    const Space& space = map.terrain.space;
    const auto plan_to = [&](Vec2 goal) {
        return plan_route(map, space.point({2.5f, 20.5f}), space.point(goal), {0.3f}, strategy);
    };
    for (const Vec2 goal : {Vec2{20.5f, 9.5f}, Vec2{20.05f, 9.05f}, Vec2{21.9f, 9.5f}}) {
        const RoutePlan plan = plan_to(goal);
        CHECK(plan.status == RouteStatus::EndsNearGoal);
        CHECK(plan.route.points.back() == map.grid().centre({19, 9}));
        CHECK(plan.expanded < 200);
    }
    CHECK(plan_to({25.5f, 9.5f}).status == RouteStatus::NoPath);
    CHECK(plan_to({-8, 9.5f}).status == RouteStatus::EndsNearGoal);
    CHECK(plan_to({20.5f, -8}).status == RouteStatus::EndsNearGoal);
}
