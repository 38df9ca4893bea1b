// Tests of car-like motor control and the steering pipeline. Each drives a hull, directly or
// through the pipeline, and checks where it went.
#include "toroids/ai/steering/pipeline.hpp"

#include <array>

#include "random_scene.hpp"
#include "support/catch.hpp"
#include "toroids/ai/steering/car.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

struct CarFixture {
    Space space{{3000, 2000}, Wrap::Both};
    Motor motor{.forward = 200, .reverse = 150, .turn_rate = degrees(70), .turn_radius = 80};
    Mover self{space.point({2800, 1950}), {}, 25};
    Angle heading;
    float speed = 0;
    SteeringGoal goal{self.at, 150};

    void start(float at_speed, Vec2 to) {
        speed = at_speed;
        self.velocity = direction(heading) * speed;
        goal.at = space.moved(self.at, to);
    }
    bool has_arrived() const { return space.distance(self.at, goal.at) < self.radius; }
    CarActuator actuator() const { return {space, self, heading, motor, 2, tick_seconds}; }

    Controls direct_controls() const {
        return drive_car(motor, heading, speed, space.displacement(self.at, goal.at), goal.speed,
                         tick_seconds);
    }
    template <class... Constraints>
    Controls pipeline_controls(const Constraints&... constraints) const {
        return steer(
            space, [&] { return goal; }, [](SteeringGoal whole) { return whole; }, actuator(), {},
            constraints...);
    }

    void apply_controls(const Controls& controls) {
        heading = heading + motor.turn_rate_at(speed) * (controls.turn * tick_seconds);
        speed += acceleration_of(motor, {}, controls).x * tick_seconds;
        self.velocity = direction(heading) * speed;
        self = advanced(space, self, tick_seconds);
    }
    template <class Steer>
    void drive_for(int ticks, Steer controls) {
        for (int i = 0; i < ticks && !has_arrived(); ++i) apply_controls(controls());
    }
};

// An actuator that returns its goal's speed as the thrust, so a test can see which goal was chosen.
struct EchoActuator {
    static PredictedPath predict(const SteeringGoal& /*goal*/) { return {}; }
    static Controls controls(const SteeringGoal& goal) { return {.thrust = goal.speed}; }
};

// Rejects a goal of speed n with a violation at `seconds[n]`, and suggests a goal `step` faster.
struct StubSteeringConstraint {
    std::vector<float> seconds;
    float step = 1;

    std::optional<ConstraintViolation> operator()(const PredictedPath& /*course*/,
                                                  const SteeringGoal& goal) const {
        const auto n = static_cast<std::size_t>(goal.speed);
        if (n >= seconds.size()) return std::nullopt;
        return ConstraintViolation{seconds[n], {goal.at, goal.speed + step}};
    }
};

template <class... Constraints>
float chosen_goal_speed(const Constraints&... constraints) {
    const auto target = [] { return SteeringGoal{.speed = 100}; };
    const auto decompose = [](SteeringGoal goal) {
        return SteeringGoal{.speed = goal.speed - 100};
    };
    return steer(Space({100, 100}, Wrap::None), target, decompose, EchoActuator{}, {},
                 constraints...)
        .thrust;
}

}  // namespace

TEST_CASE_METHOD(CarFixture, "a car cannot turn at rest, so it pulls away first") {
    start(0, {0, 500});
    CHECK(motor.turn_rate_at(0) == Angle{});
    CHECK(direct_controls().turn == 0);
    CHECK(direct_controls().thrust > 0);
    start(50, {0, 500});
    CHECK(direct_controls().turn == 1);
    CHECK(direct_controls().strafe == 0);
}

TEST_CASE("a car turns wider at speed, and never tighter than its turning circle") {
    const auto radius_at = [](float speed) {
        CarFixture car;
        car.start(speed, {0, 900});
        const Point start = car.self.at;
        while (car.heading < half_turn / 3)
            car.apply_controls({.turn = car.direct_controls().turn});
        // The chord of 60 degrees equals the radius.
        return car.space.distance(start, car.self.at);
    };
    CHECK(radius_at(20) == about(80, 3));
    CHECK(radius_at(90) == about(80, 3));
    CHECK(radius_at(250) == about(250 / degrees(70).radians, 6));
}

TEST_CASE_METHOD(CarFixture, "a car backs up to a place close behind it") {
    start(0, {-150, GENERATE(-40.0f, 0.0f, 40.0f)});
    drive_for(200, [&] {
        REQUIRE(speed <= 0);
        return direct_controls();
    });
    CHECK(has_arrived());
    CHECK(abs(heading) < degrees(45));
}

TEST_CASE_METHOD(CarFixture, "a car turns round for a place far behind it") {
    start(0, {-700, 30});
    drive_for(700, [&] {
        REQUIRE(speed >= 0);
        return direct_controls();
    });
    CHECK(has_arrived());
}

TEST_CASE("a car reaches any place, even one inside its turning circle") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed), 1500, 3000);
        CarFixture car{scene.space};
        car.self.at = scene.point();
        car.heading = scene.random.angle();
        const Vec2 to = scene.vector(30, seed % 2 == 0 ? 150 : 700);
        car.start(scene.random.between(-50, 150), to);
        car.drive_for(1800, [&] { return car.direct_controls(); });
        REQUIRE(car.has_arrived());
    }
}

TEST_CASE("the predicted path is close to the path that is driven") {
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed);
        CarFixture car;
        car.heading = scene.random.angle();
        const Vec2 to = scene.vector(500, 900);
        car.start(scene.random.between(0, 150), to);
        const PredictedPath path = car.actuator().predict(car.goal);
        car.drive_for(120, [&] { return car.direct_controls(); });
        const Vec2 driven = car.space.displacement(path.self.at, car.self.at);
        REQUIRE(length(driven - path.offsets.back()) < 1.5f * car.self.radius);
    }
}

TEST_CASE_METHOD(CarFixture, "the pipeline goes round a rock that direct driving would hit") {
    const bool uses_pipeline = GENERATE(true, false);
    const float aside = GENERATE(-40.0f, 0.0f, 25.0f);
    const float drift = GENERATE(0.0f, 40.0f);
    CAPTURE(uses_pipeline, aside, drift);
    start(150, {1000, 0});
    std::array rocks{Mover{space.moved(self.at, {450, aside - 3 * drift}), {0, drift}, 60}};
    float closest = 1e9f;
    drive_for(900, [&] {
        rocks[0] = advanced(space, rocks[0], tick_seconds);
        closest = std::min(closest, space.distance(self.at, rocks[0].at));
        return uses_pipeline ? pipeline_controls(AvoidObstacleConstraint{space, rocks, 20})
                             : direct_controls();
    });
    CHECK((closest > self.radius + rocks[0].radius) == uses_pipeline);
    CHECK(has_arrived());
}

TEST_CASE_METHOD(CarFixture, "the pipeline avoids a wall that direct driving would hit") {
    const bool uses_pipeline = GENERATE(true, false);
    heading = degrees(GENERATE(0.0f, 20.0f, -45.0f));
    CAPTURE(uses_pipeline, heading.in_degrees());
    start(150, direction(heading) * 900);
    const std::array walls{Wall{{space.moved(self.at, {400, 0}), {0, 2000}}, 10}};
    float least_gap = 1e9f;
    drive_for(600, [&] {
        least_gap = std::min(least_gap, clearance_at(space, self.at, walls));
        return uses_pipeline ? pipeline_controls(AvoidWallConstraint{space, walls, 20})
                             : direct_controls();
    });
    CHECK((least_gap > self.radius) == uses_pipeline);
}

TEST_CASE("the pipeline keeps a car inside the edges, and passes a rock on the side with room") {
    const bool has_rock = GENERATE(true, false);
    CAPTURE(has_rock);
    CarFixture car{Space({2000, 1000}, Wrap::None)};
    car.self.at = car.space.point({300, 80});
    // The rock is a little to the right, so the path favours its left, where the edge is.
    const std::array rocks{Mover{car.space.point({750, has_rock ? 90.0f : 900.0f}), {}, 60}};
    car.start(150, has_rock ? Vec2{1000, 0} : Vec2{900, -300});
    car.drive_for(900, [&] {
        REQUIRE(car.space.edge_clearance(car.self.at) > car.self.radius);
        REQUIRE(car.space.distance(car.self.at, rocks[0].at) > car.self.radius + 60);
        return car.pipeline_controls(AvoidObstacleConstraint{car.space, rocks, 20},
                                     AvoidWallConstraint{car.space, {}, 20});
    });
    CHECK(car.space.coordinates(car.self.at).x > 900);
}

TEST_CASE_METHOD(CarFixture,
                 "a car slows behind a slower ship, but not for one that is catching it up") {
    start(150, {1400, 0});
    const std::array chaser{Mover{space.moved(self.at, {-150, 0}), {300, 0}, 20}};
    CHECK_FALSE(SlowDownConstraint{space, chaser}(actuator().predict(goal), goal));

    std::array ahead{Mover{space.moved(self.at, {300, 0}), {50, 0}, 20}};
    float closest = 1e9f;
    drive_for(600, [&] {
        ahead[0] = advanced(space, ahead[0], tick_seconds);
        closest = std::min(closest, space.distance(self.at, ahead[0].at));
        return pipeline_controls(SlowDownConstraint{space, ahead});
    });
    CHECK(closest > self.radius + ahead[0].radius);
    CHECK(speed == about(50, 25));
    CHECK(heading.radians == about(0, 0.01));
}

TEST_CASE("the pipeline follows the earliest violation's suggestion until a goal passes") {
    CHECK(chosen_goal_speed() == 0);
    CHECK(chosen_goal_speed(StubSteeringConstraint{{1, 1}}) == 2);
    CHECK(chosen_goal_speed(StubSteeringConstraint{{2}, 10}, StubSteeringConstraint{{1}, 20},
                            StubSteeringConstraint{{3}, 30}) == 20);
}

TEST_CASE("when every goal violates a constraint, the pipeline takes the latest violation's goal") {
    std::vector<float> seconds(pipeline_rounds, 1);
    seconds[2] = 1.5f;
    CHECK(chosen_goal_speed(StubSteeringConstraint{seconds}) == 2);
}
