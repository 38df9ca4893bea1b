// Tests of collisions on the torus. Momentum is conserved even when the seam is handled wrongly, so
// these tests shift the world and check the kinetic energy instead.

#include "sim/physics/contact_clusters.hpp"
#include "sim/physics/physics_engine.hpp"
#include "sim/physics/shape_queries.hpp"
#include "support/catch.hpp"

using namespace toroids;

namespace {

CollisionShape regular_polygon(int corners, float radius) {
    PolygonOutline outline;
    for (int i = 0; i < corners; ++i)
        outline.push_back(
            direction(degrees(360 * static_cast<float>(i) / static_cast<float>(corners))) * radius);
    return polygon_shape(outline);
}

struct PhysicsFixture {
    Space space{{1920, 1080}, Wrap::Both};
    std::vector<RigidBody> bodies;
    std::vector<CollisionShape> shapes;
    std::vector<physics::WallPiece> walls;
    std::vector<physics::CollisionImpact> impacts;

    void add(const CollisionShape& shape, Vec2 at, Vec2 velocity = {}, Angle angle = {}) {
        bodies.push_back({space.point(at), velocity, angle});
        shapes.push_back(shape);
    }

    std::vector<physics::Collider> colliders() {
        std::vector<physics::Collider> all(bodies.size());
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i] = {
                .body = &bodies[i], .shape = &shapes[i], .mass = shapes[i].area, .bounce = 0.97f};
        return all;
    }

    void run(int ticks) {
        physics::PhysicsEngine engine(space);
        for (; ticks > 0; --ticks) {
            for (const auto& impact : engine.advance(colliders(), walls)) impacts.push_back(impact);
        }
    }

    float energy() const {
        float sum = 0;
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            const float spin = bodies[i].spin.radians;
            sum += shapes[i].area *
                   (length_squared(bodies[i].velocity) +
                    spin * spin * shapes[i].area / ai::full_turn.radians) /
                   2;
        }
        return sum;
    }

    float deepest_overlap() const {
        float deepest = 0;
        for (std::size_t a = 0; a < bodies.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const Vec2 offset = space.displacement(bodies[a].at, bodies[b].at);
                deepest =
                    std::max(deepest, physics::overlap_depth(shapes[a], bodies[a].angle, shapes[b],
                                                             bodies[b].angle, offset)
                                          .value_or(0));
            }
        }
        return deepest;
    }

    Vec2 offset_from(Vec2 place, std::size_t body) const {
        return space.displacement(space.point(place), bodies[body].at);
    }
};

}  // namespace

TEST_CASE("a three-body crash on a corner is the same crash as in mid-field, and gains no energy") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Random random{seed};
        PhysicsFixture corner;
        for (const float spoke : {0.0f, 120.0f, 240.0f}) {
            const Vec2 out = direction(degrees(spoke + random.between(-10, 10)));
            corner.add(regular_polygon(8, random.between(20, 45)), out * 70,
                       out * -random.between(80, 200), random.angle());
        }
        const Point shift{0x81234567U, 0x7edcba98U};
        PhysicsFixture middle = corner;
        for (RigidBody& body : middle.bodies) body.at = {body.at.x + shift.x, body.at.y + shift.y};
        const float before = corner.energy();
        corner.run(45);
        middle.run(45);
        REQUIRE_FALSE(corner.impacts.empty());
        REQUIRE(corner.energy() <= before * 1.001f);
        for (std::size_t i = 0; i < 3; ++i) {
            REQUIRE(middle.bodies[i].velocity == corner.bodies[i].velocity);
            REQUIRE(middle.bodies[i].at ==
                    Point{corner.bodies[i].at.x + shift.x, corner.bodies[i].at.y + shift.y});
        }
    }
}

TEST_CASE_METHOD(PhysicsFixture, "a head-on impact reports its pair, place and closing speed") {
    add(circle_shape(30), {1850, 500}, {100, 0});
    add(circle_shape(30), {70, 500}, {-100, 0});
    run(60);
    REQUIRE(impacts.size() == 1);
    CHECK(impacts[0].second == 1);
    CHECK(impacts[0].speed == about(200, 1));
    CHECK(space.distance(impacts[0].at, space.point({0, 500})) < 2);
    CHECK(bodies[0].velocity.x == about(-97, 1));
}

TEST_CASE_METHOD(PhysicsFixture, "a crowded field roughly conserves its kinetic energy") {
    Random random{4};
    for (int column = 0; column < 12; ++column) {
        for (int row = 0; row < 6; ++row) {
            add(regular_polygon(7, random.between(20, 60)),
                {static_cast<float>(column) * 160, static_cast<float>(row) * 180},
                direction(random.angle()) * 100);
        }
    }
    const float before = energy();
    run(20 * ticks_per_second);
    CHECK(impacts.size() > 300);
    CHECK(energy() < before * 1.05f);
    CHECK(energy() > before * 0.5f);
    CHECK(deepest_overlap() < 5);
}

TEST_CASE_METHOD(PhysicsFixture,
                 "bodies bounce off a wall that spans the seam, without being joined by it") {
    walls = physics::split_wall(space, space.point({1500, 500}), {840, 0}, 10);
    CHECK(walls.size() > 8);
    add(circle_shape(15), {1900, 470}, {0, 120});
    add(circle_shape(15), {1900, 530}, {0, -120});
    add(circle_shape(15), {900, 470}, {0, 120});
    CHECK(physics::ClusterFinder(space).find(colliders(), walls).size() == 2);
    run(30);
    CHECK(bodies[0].velocity.y == about(-116, 2));
    CHECK(bodies[1].velocity.y == about(116, 2));
    CHECK(bodies[2].velocity.y == 120);
    REQUIRE(impacts.size() == 2);
    CHECK_FALSE(impacts[0].second);
}

TEST_CASE_METHOD(PhysicsFixture, "a body skims along a wall without catching on the joints") {
    walls = physics::split_wall(space, space.point({0, 500}), {1920, 0}, 10);
    add(circle_shape(15), {1500, 479.5f}, {400, 1});
    run(180);
    CHECK(bodies[0].velocity.x == about(400, 4));
}

TEST_CASE("no speed takes a ship through a thin wall") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Random random{seed};
        PhysicsFixture fixture;
        fixture.walls = physics::split_wall(fixture.space, {}, {0, 1080}, 3);
        const Vec2 velocity = direction(degrees(random.between(-50, 50))) *
                              random.between(1200, physics::speed_limit);
        fixture.add(regular_polygon(3, 14), {-random.between(20, 90), random.between(0, 1080)},
                    velocity, random.angle());
        fixture.run(12);
        REQUIRE(fixture.offset_from({}, 0).x < 0);
        REQUIRE_FALSE(fixture.impacts.empty());
    }
}

TEST_CASE("a pebble crushed against a wall stays on its side") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Random random{seed};
        PhysicsFixture fixture;
        fixture.walls = physics::split_wall(fixture.space, {}, {0, 1080}, 3);
        fixture.add(regular_polygon(8, 70), {-110, 500}, {random.between(200, 2000), 0},
                    random.angle());
        fixture.add(regular_polygon(5, 8), {-random.between(11, 28), random.between(470, 530)});
        for (int tick = 0; tick < 12; ++tick) {
            fixture.run(1);
            REQUIRE(fixture.offset_from({}, 0).x < 0);
            REQUIRE(fixture.offset_from({}, 1).x < 0);
        }
    }
}

TEST_CASE_METHOD(PhysicsFixture, "two fast pebbles cannot pass through each other") {
    add(circle_shape(8), {-130, 500}, {2400, 0});
    add(circle_shape(8), {130, 500}, {-2400, 0});
    run(8);
    CHECK(bodies[0].velocity.x < 0);
}

TEST_CASE_METHOD(PhysicsFixture, "a body of several fixtures is as concave as its outline") {
    const CollisionShape claw =
        polygon_shape({{20, 0}, {100, 60}, {-50, 60}, {-50, -60}, {100, -60}});
    REQUIRE(claw.slices.size() > 1);
    add(claw, {0, 0});
    add(circle_shape(8), {150, 0}, {-100, 0});
    run(66);
    CHECK(offset_from({}, 1).x == about(40, 0.1));  // This is well inside the convex hull.
    CHECK(impacts.empty());
    const float before = energy();
    run(30);
    CHECK(bodies[1].velocity.x > 0);
    CHECK(bodies[0].velocity.x < 0);
    CHECK(energy() <= before * 1.05f);
}

TEST_CASE_METHOD(
    PhysicsFixture,
    "pebbles bounce off a giant 2,500 times their mass, all round and over the corner") {
    add(regular_polygon(16, 300), {0, 0});
    for (int i = 0; i < 24; ++i) {
        const Vec2 out = direction(degrees(15 * static_cast<float>(i) + 4));
        add(regular_polygon(5, 6), out * 340, out * -150);
    }
    const float before = energy();
    run(50);
    CHECK(impacts.size() >= 24);
    for (std::size_t i = 1; i < bodies.size(); ++i) CHECK(length(offset_from({}, i)) > 295);
    CHECK(length(bodies[0].velocity) < 1);
    CHECK(energy() <= before * 1.05f);
}

TEST_CASE_METHOD(PhysicsFixture, "a cluster that rings the whole torus stays stable") {
    constexpr int count = 24;
    const float squeeze = GENERATE(0.2f, 2.0f);
    Random random{5};
    for (int i = 0; i < count; ++i)
        add(circle_shape(40 + squeeze), {80 * static_cast<float>(i), 500},
            {random.between(-60, 60), 0});
    REQUIRE(physics::ClusterFinder(space).find(colliders(), {}).front().bodies.size() == count);
    const float before = energy();
    for (int second = 0; second < 10; ++second) {
        run(ticks_per_second);
        REQUIRE(energy() <= before * 1.05f);
        REQUIRE(deepest_overlap() < 20);
    }
}

TEST_CASE("a sweep finds a thin target at any speed, and misses through a notch") {
    const Space space({1920, 1080}, Wrap::Both);
    const CollisionShape blade = polygon_shape({{2, 40}, {-2, 40}, {-2, -40}, {2, -40}});
    const auto when =
        physics::time_of_impact(space, {space.point({-100, 0}), {12000, 0}, 1}, {}, blade);
    CHECK(when.value() == about(0.487, 0.005));
    CHECK_FALSE(
        physics::time_of_impact(space, {space.point({-20, -100}), {0, 12000}, 1}, {}, blade));
}

TEST_CASE("an outline that Box2D cannot handle is refused, and any that passes is safe") {
    CHECK(outline_error({{0, 10}, {10, 0}}));
    CHECK(outline_error({{10, 0}, {-10, -10}, {-10, 10}}));
    CHECK(outline_error({{10, 0}, {10, 0.01f}, {-10, 10}, {-10, -10}}));
    CHECK(outline_error({{100, 0.1f}, {-100, 0.1f}, {0, -0.1f}}));
    int valid = 0;
    Random random{6};
    for (int i = 0; i < 3000; ++i) {
        PolygonOutline outline;
        float turn = 0;
        while (turn < 360 && !outline.full()) {
            outline.push_back(direction(degrees(turn)) * random.between(1, i % 2 == 0 ? 12 : 300));
            turn += random.between(1, 110);
        }
        if (outline_error(outline)) continue;
        ++valid;
        const CollisionShape shape = polygon_shape(outline);
        float area = 0;
        for (const CollisionShape::OutlineSlice slice : shape.slices) {
            PolygonOutline piece;
            for (const Vec2 corner : shape.piece(slice)) piece.push_back(corner);
            area += area_of(piece);
        }
        REQUIRE(area == Approx(shape.area).epsilon(1e-3));
        REQUIRE(physics::overlap_depth(shape, {}, shape, degrees(10), {}));
    }
    CHECK(valid > 500);
}
