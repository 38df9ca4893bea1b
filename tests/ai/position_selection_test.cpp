// Tests of choosing cover and firing positions, in every kind of space.
#include "ai/random_scene.hpp"
#include "support/catch.hpp"
#include "toroids/ai/tactics/cover_selection.hpp"
#include "toroids/ai/tactics/firing_position.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

// Walks the short way from `from` to `to`, and tests each step against every shape.
bool walk_is_blocked(const TacticalSituation& situation, Point from, Point to) {
    const Space& space = situation.space;
    for (int step = 0; step <= 300; ++step) {
        const Point at = space.interpolate(from, to, static_cast<float>(step) / 300);
        if (clearance_at(space, at, situation.walls) < 0.5f) return true;
        for (const Mover& obstacle : situation.obstacles) {
            if (space.distance(at, obstacle.at) < obstacle.radius) return true;
        }
    }
    return false;
}

}  // namespace

TEST_CASE("chosen cover is hidden from the threat, and has room for the agent") {
    int behind_walls = 0;
    int behind_obstacles = 0;
    for (std::uint64_t seed = 1; seed <= 120; ++seed) {
        RandomScene scene(seed, wrap_for(seed));
        const Terrain terrain = scene.terrain(3, 0);
        const std::array obstacles{Mover{scene.point(), {}, 40}, Mover{scene.point(), {}, 60}};
        const TacticalSituation situation{.space = scene.space,
                                          .self = {scene.point_with_clearance(terrain, 10), {}, 10},
                                          .speed = 100,
                                          .threat = scene.point_with_clearance(terrain, 10),
                                          .walls = terrain.walls,
                                          .obstacles = obstacles};
        const auto cover = best_cover(situation, {.gap = 5, .max_range = 200});
        if (!cover) continue;
        CAPTURE(seed);
        ++(cover->obstacle ? behind_obstacles : behind_walls);
        REQUIRE(clearance_at(scene.space, cover->place.at, terrain.walls) >= 10);
        REQUIRE(walk_is_blocked(situation, situation.threat, cover->place.at));
    }
    CHECK(behind_walls > 5);
    CHECK(behind_obstacles > 5);
}

TEST_CASE("the nearer cover is chosen, unless it is taken, aimed at, too small or too fast") {
    const Space space({1000, 1000}, Wrap::None);
    std::array obstacles{Mover{space.point({500, 300}), {}, 40},
                         Mover{space.point({500, 700}), {}, 40}};
    TacticalSituation situation{.space = space,
                                .self = {space.point({700, 400}), {}, 10},
                                .speed = 200,
                                .threat = space.point({200, 500}),
                                .threat_aim = half_turn,
                                .obstacles = obstacles};
    const CoverParams params{.max_obstacle_speed = 50, .ally_distance = 100, .aimed_at_cost = 2};
    REQUIRE(best_cover(situation, params)->obstacle == 0U);

    const std::array allies{space.point({580, 280})};
    SECTION("taken") { situation.allies = allies; }
    SECTION("aimed at") { situation.threat_aim = degrees(-35); }
    SECTION("too small") { obstacles[0].radius = 5; }
    SECTION("too fast") { obstacles[0].velocity = {60, 0}; }
    const auto cover = best_cover(situation, params);
    CHECK(cover->obstacle == 1U);
    CHECK(obstacle_between(situation, cover->place.at, situation.threat, 50) == 1U);
    CHECK_FALSE(obstacle_between(situation, situation.self.at, situation.threat, 50));
}

TEST_CASE("a wall is no cover from a threat that can shoot round the world") {
    const Wrap wrap = GENERATE(Wrap::None, Wrap::X);
    const Space space({1000, 1000}, wrap);
    const std::array walls{Wall{{space.point({500, 300}), {0, 400}}, 10}};
    const TacticalSituation situation{.space = space,
                                      .self = {space.point({700, 500}), {}, 10},
                                      .threat = space.point({200, 500}),
                                      .walls = walls};
    CHECK(best_cover(situation, {.max_range = 900}).has_value() == (wrap == Wrap::None));
}

TEST_CASE("the search for a firing position steps out from behind a wall, to the wanted range") {
    const Space space({2000, 2000}, GENERATE(from_range(all_wraps)));
    const std::array walls{Wall{{space.point({500, 400}), {0, 200}}, 10}};
    const TacticalSituation situation{.space = space,
                                      .self = {space.point({560, 500}), {}, 10},
                                      .speed = 200,
                                      .threat = space.point({200, 500}),
                                      .walls = walls};
    const FiringPosition found = find_firing_position(
        situation, {.preferred_range = 400, .max_range = 600, .range_per_point = 90, .step = 160});
    REQUIRE(found.best);
    CHECK(walk_is_blocked(situation, situation.self.at, situation.threat));
    CHECK_FALSE(walk_is_blocked(situation, *found.best, situation.threat));
    CHECK(space.distance(*found.best, situation.threat) == about(400, 40));
    CHECK(found.tried.size() <= 40);
}

TEST_CASE("a place inside another obstacle, or behind a thin post, is no cover") {
    const Space space({100, 100}, Wrap::None);
    TacticalSituation situation{
        .space = space, .self = {space.point({54, 40}), {}, 1}, .threat = space.point({20, 50})};
    const std::array obstacles{Mover{space.point({50, 50}), {}, 3},
                               Mover{space.point({56, 50}), {}, 4}};
    situation.obstacles = obstacles;
    CHECK(best_cover(situation, {})->obstacle == 1U);

    const std::array post{Wall{{space.point({50, 50}), {}}, 0.2f}};
    situation.obstacles = {};
    situation.walls = post;
    CHECK_FALSE(best_cover(situation, {.max_range = 30.01f}));
}

TEST_CASE("an agent can fire from a corridor that it only just fits") {
    const Space space({100, 2.2f}, Wrap::None);
    const TacticalSituation situation{.space = space,
                                      .self = {space.point({50, 1.1f}), {}, 1},
                                      .speed = 10,
                                      .threat = space.point({10, 1.1f})};
    const FiringPosition found =
        find_firing_position(situation, {.preferred_range = 20, .step = 10});
    CHECK(space.distance(found.best.value(), situation.threat) == about(20, 0.1));
}
