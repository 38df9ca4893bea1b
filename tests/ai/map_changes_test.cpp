// Tests of maps that change: an update is compared with a rebuild, and agents must notice only the
// changes that affect them.
#include <cstddef>
#include <cstdint>
#include <vector>

#include "navigation_oracles.hpp"
#include "support/catch.hpp"
#include "toroids/ai/navigation/navigator.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

std::vector<Tile> all_tiles(const NavMap& map) {
    const TileMap& tiles = map.tiles.value();
    std::vector<Tile> all;
    all.reserve(tiles.size());
    for (std::size_t i = 0; i < tiles.size(); ++i) all.push_back(tiles[tiles.cell(node(i))]);
    return all;
}

// Each tile's basin and uphill step, each basin's edges, and each link's edge, as numbers.
std::vector<float> hierarchy_and_links(const NavMap& map) {
    std::vector<float> all;
    const auto add = [&](NodeId from, const Edge& edge) {
        all.insert(all.end(), {static_cast<float>(from), static_cast<float>(edge.to), edge.cost,
                               edge.clearance});
    };
    const TileMap& tiles = map.tiles.value();
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const Cell cell = tiles.cell(node(i));
        const auto basin = map.hierarchy().basin_of(cell);
        if (!basin) continue;
        add(*basin, {tiles.node(map.hierarchy().uphill(cell))});
        if (map.hierarchy().peak(*basin) != cell) continue;
        for (const BasinEdge& exit : map.hierarchy().edges(*basin))
            add(tiles.node(exit.from), exit.edge);
    }
    for (const LinkEdge& link : map.links().edges()) add(link.from, link.edge);
    return all;
}

// A flat map that a wall divides. It has a door at the top and another in the middle.
struct DividedMapFixture {
    Space space{{2000, 1000}, Wrap::None};
    Wall top_door = wall({1000, 0}, {0, 150});
    Wall middle_door = wall({1000, 400}, {0, 200});
    NavMap map{{space, {wall({1000, 150}, {0, 250}), middle_door, wall({1000, 600}, {0, 400})}},
               {25, 60}};
    Navigator navigator;
    int tick = 0;

    Wall wall(Vec2 from, Vec2 span) const { return {{space.point(from), span}, 10}; }

    // Navigates for one tick, and returns whether that took a search.
    bool searches() {
        navigate(map, navigator, {space.point({900, 700})}, space.point({1100, 700}), {15, 0},
                 {.min_replan_interval = {1000}}, {++tick});
        return navigator.planned_at.count == tick;
    }
};

}  // namespace

TEST_CASE("a map that is updated equals one that is rebuilt, and its copies do not change") {
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed));
        const NavMapParams params{30, 50};
        const Point origin = scene.shift();
        const NavMap original = NavMap(scene.terrain(8, 1), params).rebased(origin);
        const std::vector<Tile> before = all_tiles(original);
        const std::vector<float> hierarchy_before = hierarchy_and_links(original);
        NavMap map = original;
        RandomScene replay = scene;
        add_costs_and_links(scene, map);
        for (int i = 0; i < 6; ++i) {
            map.add_wall(scene.wall());
            const Wall gone = map.terrain.walls[scene.random.below(map.terrain.walls.size())];
            REQUIRE(map.remove_wall(gone));
            REQUIRE_FALSE(map.remove_wall(gone));
        }
        NavMap rebuilt =
            NavMap(map.rebased({0 - origin.x, 0 - origin.y}).terrain, params).rebased(origin);
        add_costs_and_links(replay, rebuilt);
        REQUIRE((hierarchy_and_links(map) == hierarchy_and_links(rebuilt)));
        REQUIRE((hierarchy_and_links(original) == hierarchy_before));
        REQUIRE((all_tiles(map) == all_tiles(rebuilt)));
        REQUIRE((all_tiles(map) != before));
        REQUIRE((all_tiles(original) == before));
    }
}

TEST_CASE("the wall index gives the answers of a scan of every wall") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed), 2000, 5000);
        Terrain terrain = scene.terrain(50, 0);
        terrain.walls.build_index(scene.space, scene.random.between(50, 600));
        terrain.walls.push_back(scene.wall(9000));
        REQUIRE(terrain.walls.remove(terrain.walls[3]));
        for (int i = 0; i < 100; ++i) {
            const Segment path{scene.space.moved(scene.point(), scene.vector(0, 200)),
                               scene.vector(0, i % 10 == 0 ? 9000 : 700)};
            const float radius = scene.random.between(0, 80);
            const WallHit miss{2};
            REQUIRE(terrain.cast(path, radius).value_or(miss).fraction ==
                    cast_walls(scene.space, path, radius, terrain.walls).value_or(miss).fraction);
            const float clearance = clearance_along(scene.space, path, terrain.walls, radius);
            REQUIRE(terrain.clearance(path, radius) == about(clearance, 0.001));
            REQUIRE(terrain.clearance(path.start, 300) ==
                    std::min(300.0f, clearance_at(scene.space, path.start, terrain.walls)));
        }
    }
}

TEST_CASE_METHOD(DividedMapFixture, "an agent searches again only for a change that affects it") {
    REQUIRE(searches());
    const Wall far_off = wall({200, 200}, {100, 0});
    map.add_wall(far_off);
    CHECK_FALSE(searches());
    map.remove_wall(far_off);
    CHECK_FALSE(searches());
    map.add_wall(top_door);
    map.remove_wall(top_door);
    map.add_wall(top_door);
    CHECK(searches());
    CHECK(navigator.is_lost());
    CHECK_FALSE(searches());
    map.remove_wall(top_door);
    CHECK(searches());
    CHECK_FALSE(navigator.is_lost());

    const float detour = distance_left(space, navigator.plan.route, space.point({900, 700}));
    map.remove_wall(middle_door);
    CHECK(searches());
    CHECK(distance_left(space, navigator.plan.route, space.point({900, 700})) < detour / 2);
}

TEST_CASE_METHOD(DividedMapFixture,
                 "an agent that has missed more changes than the log holds replans") {
    REQUIRE(searches());
    map.add_wall(top_door);
    for (std::size_t i = 0; i < NavMap::max_logged_changes; ++i)
        map.add_link({static_cast<LinkId>(i), space.point({50, 50}), space.point({60, 50}), 99});
    CHECK(searches());
    CHECK(navigator.is_lost());
}
