// Tests of steering behaviours and motor control. Each integrates a ship and checks where it went.
#include <array>

#include "support/catch.hpp"
#include "toroids/ai/steering/avoidance.hpp"
#include "toroids/ai/steering/behaviours.hpp"
#include "toroids/ai/steering/blending.hpp"

using namespace toroids::ai;

namespace {

struct SteeringFixture {
    static constexpr float step = 1 / 60.0f;
    Torus space{{2000, 1000}};
    Limits limits{.speed = 200, .acceleration = 400};
    Motor motor{.forward = 400, .turn_rate = degrees(250)};
    Mover ship{space.point({1900, 950}), {}, 20};
    Angle heading;
    Mover other{space.point({200, 50}), {}, 40};
    float closest = 1e9f;

    float distance_to_other() const { return space.distance(ship.at, other.at); }

    template <class Steer>
    void fly(int ticks, Steer steer) {
        for (int i = 0; i < ticks; ++i) {
            const Vec2 acceleration = steer();
            REQUIRE(length(acceleration) <= limits.acceleration + 0.01f);
            ship.velocity += acceleration * step;
            ship = advanced(space, ship, step);
            other = advanced(space, other, step);
            closest = std::min(closest, distance_to_other());
        }
    }

    Vec2 through_motor(Vec2 desired, std::optional<Angle> face = std::nullopt) {
        const Controls controls = drive(motor, heading, desired, face, step);
        const Vec2 acceleration = acceleration_of(motor, heading, controls);
        heading = heading + motor.turn_rate * (controls.turn * step);
        return acceleration;
    }
};

}  // namespace

TEST_CASE_METHOD(SteeringFixture, "seek takes the short way, across the corner of the arena") {
    fly(130, [&] { return seek(space, ship, other.at, limits); });
    CHECK(closest < 3);
}

TEST_CASE_METHOD(SteeringFixture, "flee comes to rest at the antipode") {
    fly(1500, [&] { return flee(space, ship, other.at, limits); });
    CHECK(distance_to_other() == about(length(space.size() / 2), 2));
    CHECK(length(ship.velocity) < 2);
}

TEST_CASE_METHOD(SteeringFixture, "arrive settles on a moving target without overshooting") {
    other.velocity = {30, 10};
    fly(600, [&] {
        REQUIRE(space.displacement(ship.at, other.at).x > -0.5f);
        return arrive(space, ship, other, limits);
    });
    CHECK(distance_to_other() < 1);
    CHECK(length(ship.velocity - other.velocity) < 1);
}

TEST_CASE_METHOD(SteeringFixture, "pursue cuts off a target that seek trails behind") {
    other.velocity = {0, -120};
    const bool leads = GENERATE(true, false);
    fly(135, [&] {
        return leads ? pursue(space, ship, other, limits, 5) : seek(space, ship, other.at, limits);
    });
    CHECK((closest < 20) == leads);
}

TEST_CASE_METHOD(SteeringFixture, "evade keeps its distance from a slower hunter") {
    fly(180, [&] {
        other.velocity = unit(space.displacement(other.at, ship.at)) * 150;
        return evade(space, ship, other, limits, 1);
    });
    CHECK(closest > 250);
}

TEST_CASE_METHOD(SteeringFixture, "orbit circles at its radius, in the requested direction") {
    const bool clockwise = GENERATE(true, false);
    fly(600, [&] { return orbit(space, ship, other, 250, clockwise, limits); });
    CHECK(distance_to_other() == about(250, 25));
    CHECK(cross(unit(space.displacement(other.at, ship.at)), ship.velocity) ==
          about(clockwise ? 190 : -190, 20));
}

TEST_CASE_METHOD(SteeringFixture, "wander keeps moving, in curves of bounded tightness") {
    Random random{2};
    Wander state;
    Angle turned;
    fly(900, [&] {
        const Angle before = state.course;
        const Vec2 acceleration = wander(space, ship, state, degrees(60), step, random, limits);
        REQUIRE(abs(turn_between(before, state.course)) < degrees(1.01f));
        turned = turned + abs(turn_between(before, state.course));
        return acceleration;
    });
    CHECK(turned > half_turn);
    CHECK(length(ship.velocity) > 180);
}

TEST_CASE_METHOD(SteeringFixture, "avoidance gets round a rock dead ahead, across the seam") {
    other.at = space.moved(ship.at, {300, 0});
    const Point goal = space.moved(ship.at, {650, 0});
    fly(420, [&] {
        const Vec2 swerve = avoid(space, ship, std::array{other}, {1, 15}, limits.acceleration);
        return blend_by_priority({swerve, arrive(space, ship, {goal}, limits)},
                                 limits.acceleration);
    });
    CHECK(closest > ship.radius + other.radius);
    CHECK(space.distance(ship.at, goal) < 30);
}

TEST_CASE_METHOD(SteeringFixture, "a ship with one engine escapes a rock, whichever way it faces") {
    heading = degrees(static_cast<float>(GENERATE(range(0, 360, 30))));
    other = {space.moved(ship.at, {260, 0}), {-200, 0}, 40};
    REQUIRE(first_threat(space, ship, std::array{other}, {1.5f, 0})->seconds == about(1, 0.01));
    fly(150, [&] {
        return through_motor(
            escape(space, ship, heading, motor, std::array{other}, {}, {1.5f, 15}));
    });
    CHECK(closest > ship.radius + other.radius);
}

TEST_CASE_METHOD(SteeringFixture, "a rock that is leaving is no threat") {
    other = {space.moved(ship.at, {65, 0}), {50, 0}, 40};
    CHECK_FALSE(first_threat(space, ship, std::array{other}, {1, 15}));
    CHECK(avoid(space, ship, std::array{other}, {1, 15}, 400) == Vec2{});
}

TEST_CASE_METHOD(SteeringFixture,
                 "a ship with one engine turns before it thrusts, and does not overshoot") {
    CHECK(through_motor({-400, 10}) == Vec2{});
    fly(60, [&] { return through_motor({0, 400}); });
    CHECK(heading.in_degrees() == about(90, 0.01));
}

TEST_CASE_METHOD(SteeringFixture, "a ship with side thrusters slides while it faces elsewhere") {
    motor.sideways = 300;
    motor.reverse = 200;
    CHECK(length(through_motor({-100, 250}, Angle{}) - Vec2{-100, 250}) < 0.01f);
    CHECK(heading.radians == 0);
}

TEST_CASE_METHOD(SteeringFixture, "on top of its target and at rest, every behaviour is finite") {
    other.at = ship.at;
    for (const Vec2 desired :
         {seek(space, ship, other.at, limits), flee(space, ship, other.at, limits),
          arrive(space, ship, other, limits), pursue(space, ship, other, limits, 1),
          evade(space, ship, other, limits, 1), orbit(space, ship, other, 100, true, limits),
          escape(space, ship, heading, motor, std::array{other}, {}, {})}) {
        CHECK(std::isfinite(length(desired)));
    }
}

TEST_CASE("weighted behaviours can cancel, but priority blending never opposes an earlier one") {
    CHECK(blend_weighted({{{10, 0}, 1}, {{-5, 4}, 2}}, 100) == Vec2{0, 8});
    CHECK(blend_weighted({{{10, 0}, 50}}, 100) == Vec2{100, 0});
    CHECK(blend_by_priority({{60, 0}, {-80, 80}}, 100) == Vec2{60, 40});
}

TEST_CASE_METHOD(SteeringFixture, "arrival allows for weak brakes, and for a slow turn") {
    const bool strafes = GENERATE(true, false);
    motor = strafes ? Motor{.forward = 400, .reverse = 30, .sideways = 30}
                    : Motor{.forward = 400, .turn_rate = degrees(60)};
    limits.braking = motor.braking();
    limits.turn_to_brake = motor.turn_to_brake();
    other.at = space.moved(ship.at, {600, 0});
    float overshoot = 0;
    fly(1500, [&] {
        overshoot = std::max(overshoot, space.displacement(other.at, ship.at).x);
        return through_motor(arrive(space, ship, other, limits),
                             strafes ? std::optional(Angle{}) : std::nullopt);
    });
    CHECK(overshoot < 20);
    CHECK(distance_to_other() < 40);
}
