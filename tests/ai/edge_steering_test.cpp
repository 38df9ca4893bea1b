// Tests of steering near the edges of a bounded space. Nothing stops the ship at an edge, so only
// its steering keeps it inside.
#include <array>

#include "random_scene.hpp"
#include "support/catch.hpp"
#include "toroids/ai/steering/avoidance.hpp"
#include "toroids/ai/steering/blending.hpp"
#include "toroids/ai/steering/containment.hpp"
#include "toroids/ai/steering/right_of_way.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

struct EdgeFixture : RandomScene {
    Limits limits{.speed = 200, .acceleration = 400};
    Mover ship{space.clamped(point(), 30), {}, 20};
    float least_clearance = 1e9f;

    explicit EdgeFixture(std::uint64_t seed = 0, Wrap kind = Wrap::None)
        : RandomScene(seed, kind, 1200, 1600) {}

    template <class Steer>
    void fly(int ticks, Steer steer) {
        for (int i = 0; i < ticks; ++i) {
            step_point_mass(space, ship, steer());
            least_clearance = std::min(least_clearance, edge_distance(ship.at));
        }
    }
};

}  // namespace

TEST_CASE("a pursuer runs away from its target only if it can meet it the other way round") {
    const Wrap wrap = GENERATE(from_range(all_wraps));
    const Space space({1000, 1000}, wrap);
    const Mover target{space.point({400, 500}), {190, 0}};
    const Vec2 steering = pursue(space, {space.point({100, 500})}, target, {200, 400}, 10);
    CHECK(steering.x == about(wraps_x(wrap) ? -400 : 400, 1));
}

TEST_CASE_METHOD(EdgeFixture, "a pursuer does not lead its target out of the world") {
    ship.at = space.point({100, 50});
    Mover target{space.point({600, 50}), {0, -100}, 20};
    float closest = 1e9f;
    fly(180, [&] {
        target.at = space.clamped(advanced(space, target, tick_seconds).at, target.radius);
        closest = std::min(closest, space.distance(ship.at, target.at));
        return pursue(space, ship, target, limits, 10);
    });
    CHECK(closest < 20);
    CHECK(least_clearance > -10);
}

TEST_CASE("flee and evade stay inside, and rest only where no small move leads farther away") {
    for (std::uint64_t seed = 0; seed < 32; ++seed) {
        CAPTURE(seed);
        EdgeFixture c(seed, wrap_for(seed));
        const Mover threat{c.point()};
        c.fly(3600, [&] {
            return seed < 16 ? flee(c.space, c.ship, threat.at, c.limits)
                             : evade(c.space, c.ship, threat, c.limits, 1);
        });
        REQUIRE(c.least_clearance > c.ship.radius);
        const float distance = length(c.nearest_image(threat.at, c.ship.at));
        for (const Vec2 move : {Vec2{50, 0}, Vec2{-50, 0}, Vec2{0, 50}, Vec2{0, -50}}) {
            if (c.edge_distance(c.ship.at, move) < c.ship.radius) continue;
            REQUIRE(length(c.nearest_image(threat.at, c.space.moved(c.ship.at, move))) <
                    distance + 1);
        }
    }
}

TEST_CASE_METHOD(EdgeFixture, "an agent chased straight at an edge runs along it at full speed") {
    ship.at = space.point({100, 300});
    fly(120, [&] { return flee(space, ship, space.moved(ship.at, {100, 0}), limits); });
    CHECK(ship.velocity.y > 190);
    CHECK(least_clearance > ship.radius);
}

TEST_CASE("a wanderer stays inside, keeps moving, and roams the world") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        EdgeFixture c(seed, wrap_for(seed));
        Wander state{c.random.angle()};
        float flown = 0;
        int ticks_near_edge = 0;
        c.fly(3600, [&] {
            flown += length(c.ship.velocity) * tick_seconds;
            ticks_near_edge += c.edge_distance(c.ship.at) < 100 ? 1 : 0;
            return wander(c.space, c.ship, state, degrees(30), tick_seconds, c.random, c.limits);
        });
        REQUIRE(c.least_clearance > c.ship.radius);
        REQUIRE(flown > 0.8f * 60 * c.limits.speed);
        REQUIRE(ticks_near_edge < 900);
    }
}

TEST_CASE_METHOD(EdgeFixture, "containment brings an agent in, and holds it against its goal") {
    ship.at = space.point({-100, 600});
    const auto steer = [&] {
        return blend_by_priority({stay_inside(space, ship, limits),
                                  seek(space, ship, space.point({-500, -500}), limits)},
                                 limits.acceleration);
    };
    fly(300, steer);
    least_clearance = 1e9f;
    fly(600, steer);
    CHECK(least_clearance > ship.radius);
    CHECK(length(space.coordinates(ship.at)) < 150);
}

TEST_CASE("an orbit that is cut by an edge or a corner follows it, and keeps going round") {
    EdgeFixture c;
    const Mover centre{c.space.point({120, GENERATE(120.0f, 600.0f)})};
    const bool clockwise = GENERATE(true, false);
    c.ship.at = c.space.moved(centre.at, {250, 0});
    Angle bearing;
    Angle turned;
    c.fly(1500, [&] {
        const Angle now = c.space.bearing(centre.at, c.ship.at);
        turned = turned + turn_between(bearing, now);
        bearing = now;
        return orbit(c.space, c.ship, centre, 250, clockwise, c.limits);
    });
    CHECK(turned / full_turn * (clockwise ? 1.0f : -1.0f) > 2);
    CHECK(c.least_clearance > c.ship.radius);
}

TEST_CASE_METHOD(EdgeFixture,
                 "wall avoidance brakes for a corner or a wall while grazing an edge") {
    const bool has_wall = GENERATE(true, false);
    const std::array wall{Wall{{space.point({200, 0}), {0, 400}}, 10}};
    const std::span<const Wall> walls(wall.data(), has_wall ? 1 : 0);
    ship = {space.point({800, 28}), {-300, -20}, 20};
    fly(300, [&] {
        least_clearance = std::min(least_clearance, clearance_at(space, ship.at, walls));
        return avoid_walls(space, ship, walls, 5, 200, 400) + Vec2{0, -1};
    });
    CHECK(least_clearance > ship.radius);
}

TEST_CASE_METHOD(EdgeFixture, "an escape turns from an edge that coasting would hit") {
    const Motor motor{.forward = 400, .turn_rate = degrees(250)};
    ship = {space.point({600, 600}), {-200, 0}, 20};
    CHECK(escape(space, ship, half_turn, motor, {}, {}, {1.5f, 15}) == Vec2{});
    ship.at = space.point({280, 600});
    CHECK(escape(space, ship, half_turn, motor, {}, {}, {1.5f, 15}).x > 0);
}

TEST_CASE_METHOD(EdgeFixture, "a ship crosses a lane when an edge leaves no room on its own side") {
    const auto check_exit = [&](float lane_y, float exit_y, float place_y) {
        const Lane lane{{{space.point({100, lane_y}), {500, 0}}, 60}};
        ship.at = space.point({300, lane_y - 10});
        CHECK(lane_y - 10 + way_out(space, ship, lane, 20).value().y == about(exit_y, 0.01));
        CHECK(space.coordinates(place_aside(space, ship, ship.at, lane, 20)).y ==
              about(place_y, 0.01));
    };
    check_exit(300, 200, 190);
    check_exit(70, 170, 170);
}
