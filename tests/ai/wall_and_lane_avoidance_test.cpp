// Tests of wall avoidance, and of leaving a large ship's lane (right of way).
#include <array>

#include "random_scene.hpp"
#include "support/catch.hpp"
#include "toroids/ai/steering/avoidance.hpp"
#include "toroids/ai/steering/right_of_way.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

// A ship, and a wall that rings the torus just beyond the seam.
struct WallFixture {
    Torus space{{2000, 1000}};
    std::vector<Wall> walls{{{space.point({100, 0}), {0, 1000}}, 10}};
    Mover ship{space.point({1700, 500}), {}, 20};

    Vec2 wall_avoidance() const { return avoid_walls(space, ship, walls, 5, 200, 400); }
};

}  // namespace

TEST_CASE_METHOD(WallFixture,
                 "a ship flying into a wall is braked in time, but not along the wall") {
    const Vec2 velocity = direction(degrees(GENERATE(0.0f, 30.0f, -60.0f))) * 300;
    ship.velocity = velocity;
    while (ship.velocity.x > 20) {
        REQUIRE(length(wall_avoidance()) <= 400.01f);
        step_point_mass(space, ship, wall_avoidance());
        REQUIRE(clearance_at(space, ship.at, walls) > ship.radius);
    }
    CHECK(ship.velocity.y == about(velocity.y, 1));
}

TEST_CASE_METHOD(WallFixture,
                 "wall avoidance ignores a ship that has time, is passing, or fits a gap") {
    ship.velocity = {300, 0};
    CHECK(wall_avoidance() == Vec2{});
    ship.at = space.point({1950, 500});
    CHECK(wall_avoidance().x < 0);
    ship.velocity = {10, 300};
    CHECK(wall_avoidance() == Vec2{});
    ship.velocity = {300, 0};
    walls[0].line = {space.point({100, 540}), {0, 920}};
    CHECK(wall_avoidance() == Vec2{});
}

TEST_CASE("an escape from a rock does not lead into a wall") {
    const Torus space({2000, 1000});
    const Motor motor{.forward = 400, .reverse = 400, .sideways = 400};
    const float side = GENERATE(-1.0f, 1.0f);
    const Mover ship{{}, {}, 20};
    // The rock is a little to one side, so the easier escape is to the other, where the wall is.
    const std::array rock{Mover{space.point({260, -10 * side}), {-200, 0}, 40}};
    const std::array wall{Wall{{space.point({0, 60 * side}), {2000, 0}}, 10}};
    const Angle heading = degrees(90 * side);
    CHECK(escape(space, ship, heading, motor, rock, {}, {1.5f, 15}).y * side > 0);
    CHECK(escape(space, ship, heading, motor, rock, wall, {1.5f, 15}).y * side < 0);
}

TEST_CASE_METHOD(WallFixture, "an escape turns from a wall that coasting would hit") {
    const Motor motor{.forward = 400, .turn_rate = degrees(250)};
    const AvoidanceParams params{1.5f, 15};
    ship.velocity = {200, 0};
    CHECK(escape(space, ship, {}, motor, {}, walls, params) == Vec2{});
    ship.at = space.point({1800, 500});
    CHECK(escape(space, ship, {}, motor, {}, walls, params).x < 0);
}

TEST_CASE("the way out of a lane is straight to its nearer side, and just clear of it") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed), 1400, 2000);
        const Vec2 course = direction(scene.random.angle());
        const Lane lane{{{scene.space.clamped(scene.point(), 650), course * 500}, 60}};
        const Vec2 local{scene.random.between(0, 500), scene.random.between(-150, 150)};
        const Mover ship{scene.space.moved(lane.area.line.start, along(course, local)), {}, 15};
        const auto way = way_out(scene.space, ship, lane, 25);
        REQUIRE(way.has_value() == (std::abs(local.y) < 100));
        if (!way) continue;
        const Vec2 expected = along(course, {0, (local.y > 0 ? 100.0f : -100.0f) - local.y});
        REQUIRE(length(*way - expected) < 0.01f);
    }
}

TEST_CASE("a ship at the far end of a lane steps aside, and one behind the lane stays") {
    const Torus space({2000, 1000});
    const Lane lane{{{space.point({1800, 0}), {500, 0}}, 60}};
    const auto way = [&](Vec2 place) {
        return way_out(space, {space.point(place), {}, 15}, lane, 25);
    };
    CHECK(length(way({350, 5}).value() - Vec2{0, 95}) < 0.01f);
    CHECK_FALSE(way({410, 5}));
    CHECK(way({1780, 5}));
    CHECK_FALSE(way({1720, 5}));
}

TEST_CASE_METHOD(WallFixture,
                 "a ship flying into a wall is stopped short, and keeps its way along it") {
    const Vec2 velocity = direction(degrees(GENERATE(0.0f, 30.0f, -60.0f))) * 300;
    ship.velocity = velocity;
    float least_gap = 1e9f;
    for (int tick = 0; tick < 300; ++tick) {
        REQUIRE(length(wall_avoidance()) <= 400.01f);
        step_point_mass(space, ship, wall_avoidance());
        least_gap = std::min(least_gap, clearance_at(space, ship.at, walls));
    }
    CHECK(least_gap > ship.radius);
    CHECK(ship.velocity.y == about(velocity.y, 1));
}

TEST_CASE_METHOD(WallFixture, "an escape turns from a wall even with no margin") {
    const Motor motor{.forward = 400, .turn_rate = degrees(250)};
    const AvoidanceParams params{1.5f, 0};
    ship.velocity = {200, 0};
    CHECK(escape(space, ship, {}, motor, {}, walls, params) == Vec2{});
    ship.at = space.point({1800, 500});
    CHECK(escape(space, ship, {}, motor, {}, walls, params).x < 0);
}
