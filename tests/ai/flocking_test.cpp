// Tests of flocking and emergent V formations: each behaviour alone, and then on a group of point
// masses.
#include "toroids/ai/steering/flocking.hpp"

#include <array>

#include "random_scene.hpp"
#include "support/catch.hpp"
#include "toroids/ai/groups/emergent.hpp"
#include "toroids/ai/steering/blending.hpp"
#include "toroids/ai/steering/flock_steering.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

constexpr Limits limits{.speed = 200, .acceleration = 400};

struct BoidFixture {
    Torus space{{2000, 1000}};
    Mover self{space.point({1990, 990}), {}, 10};

    Mover neighbour_at(Vec2 offset, Vec2 velocity = {}) const {
        return {space.moved(self.at, offset), velocity, 10};
    }
    Vec2 separation_from(Vec2 offset, Falloff falloff = Falloff::Linear, Angle heading = {}) const {
        return separate(space, self, heading, std::array{neighbour_at(offset)},
                        {.space = 100, .falloff = falloff}, limits);
    }
};

// A group of boids scattered round the corner of the arena.
struct FlockFixture {
    static constexpr float spacing = 60;
    RandomScene scene;
    const Space& space = scene.space;
    Vec2 course = direction(scene.random.angle());
    std::vector<Mover> boids;

    FlockFixture(std::uint64_t seed, std::size_t count) : scene(seed, 1500, 3000), boids(count) {
        for (Mover& boid : boids)
            boid = {space.point(scene.vector(0, 200)), course * 80 + scene.vector(0, 60), 8};
    }

    template <class Steer>
    void fly(int ticks, Steer steer) {
        std::vector<Mover> others;
        for (int tick = 0; tick < ticks; ++tick) {
            const std::vector<Mover> before = boids;
            // `others` leaves out the current boid: each pass puts the previous boid back in its
            // place.
            others.assign(before.begin() + 1, before.end());
            for (std::size_t i = 0; i < boids.size(); ++i) {
                if (i > 0) others[i - 1] = before[i - 1];
                step_point_mass(space, boids[i], steer(before[i], others));
            }
        }
    }

    void fly_in_v(int ticks) {
        fly(ticks, [&](const Mover& boid, const std::vector<Mover>& others) {
            const auto place = place_in_v(space, boid, others, spacing);
            return place ? arrive(space, boid, *place, limits)
                         : match_velocity(boid, course * 100, limits);
        });
    }

    // Sorts the boids with the leader first, and requires each of the others to be in the next slot
    // of one arm of the V.
    void require_v() {
        const Point any = boids[0].at;
        std::ranges::sort(boids, {}, [&](const Mover& boid) {
            return -dot(space.displacement(any, boid.at), course);
        });
        std::array<float, 2> arms{};
        for (const Mover& boid : std::span(boids).subspan(1)) {
            const Vec2 offset = space.displacement(boids[0].at, boid.at);
            const bool right = cross(course, offset) > 0;
            const float out = ++arms.at(right ? 1 : 0) * spacing * std::sqrt(0.5f);
            REQUIRE(length(offset - along(course, {-out, right ? out : -out})) < spacing / 4);
        }
        REQUIRE(std::abs(arms[0] - arms[1]) <= 1);
    }
};

// Boids of all sizes. Some are outside a bounded world, some at rest, and some on top of another.
struct RandomFlock : RandomScene {
    float range = random.between(30, 500);
    Flocking flocking{random.between(0, 2),
                      random.between(0, 2),
                      random.between(0, 3),
                      random.between(10, 150),
                      random.chance(0.5f) ? Falloff::Linear : Falloff::InverseSquare,
                      degrees(random.between(30, 200))};
    std::vector<Mover> boids;

    explicit RandomFlock(std::uint64_t seed) : RandomScene(seed, wrap_for(seed), 300, 900) {
        boids.resize(random.below(70));
        for (Mover& boid : boids) {
            const Point at = space.moved(point(), vector(0, 80));
            boid = {random.chance(0.05f) ? boids[0].at : at,
                    random.chance(0.05f) ? Vec2{} : vector(1, 300), random.between(0, 30)};
        }
    }

    std::vector<Mover> neighbours_of(const Mover& boid) const {
        std::vector<Mover> near;
        for (const Mover& other : boids) {
            if (&other != &boid && length(nearest_image(boid.at, other.at)) <= range)
                near.push_back(other);
        }
        return near;
    }
};

}  // namespace

TEST_CASE_METHOD(BoidFixture,
                 "cohesion pulls to the middle across the seam, harder from farther off") {
    const Vec2 near =
        cohere(space, self, std::array{neighbour_at({60, 40}), neighbour_at({20, -40})}, limits);
    CHECK(near.y == about(0, 0.01));
    CHECK(near.x > 0);
    CHECK(cohere(space, self, std::array{neighbour_at({80, 0})}, limits).x ==
          about(2 * near.x, 0.01));
    CHECK(cohere(space, self, std::array{neighbour_at({900, 0})}, limits).x == about(400, 0.01));
}

TEST_CASE_METHOD(BoidFixture, "alignment closes the gap to the neighbours' mean velocity") {
    const std::array others{neighbour_at({50, 0}, {100, 40}), neighbour_at({0, 50}, {20, -40})};
    self.velocity = {60, 0};
    CHECK(align(self, others, limits) == Vec2{});
    self.velocity = {60, 10};
    CHECK(align(self, others, limits) == Vec2{0, -10 / limits.response});
}

TEST_CASE_METHOD(BoidFixture,
                 "separation falls off with the gap between hulls, in either of two ways") {
    const auto strength = [&](float gap, Falloff falloff) {
        return -separation_from({20 + gap, 0}, falloff).x;
    };
    CHECK(strength(25, Falloff::Linear) == about(300, 0.1));
    CHECK(strength(75, Falloff::Linear) == about(100, 0.1));
    CHECK(strength(80, Falloff::InverseSquare) > 0);
    CHECK(strength(40, Falloff::InverseSquare) ==
          about(4 * strength(80, Falloff::InverseSquare), 0.1));
    for (const Falloff falloff : {Falloff::Linear, Falloff::InverseSquare}) {
        CHECK(strength(-5, falloff) == about(400, 0.1));
        CHECK(strength(101, falloff) == 0);
        CHECK(length(separation_from({}, falloff)) == about(400, 0.1));
    }
}

TEST_CASE_METHOD(BoidFixture, "separation acts only within a cone of 270 degrees") {
    const Angle heading = degrees(GENERATE(0.0f, 100.0f, -170.0f));
    for (int off = -178; off < 180; off += 4) {
        CAPTURE(heading.in_degrees(), off);
        const Vec2 way = direction(heading + degrees(static_cast<float>(off)));
        const Vec2 expected = way * (std::abs(off) < 135 ? -200.0f : 0.0f);
        REQUIRE(length(separation_from(way * 70, Falloff::Linear, heading) - expected) < 0.1f);
    }
}

TEST_CASE_METHOD(
    BoidFixture,
    "flocking is the weighted sum of its three behaviours, and is zero for a lone boid") {
    const std::array others{neighbour_at({50, 20}, {5, 10}), neighbour_at({-10, 55}, {10, 0})};
    const Flocking weights{.cohesion = 0.5f, .alignment = 2, .separation = 0.25f};
    const Vec2 sum = cohere(space, self, others, limits) * 0.5f + align(self, others, limits) * 2 +
                     separate(space, self, {}, others, weights, limits) * 0.25f;
    CHECK(length(flock(space, self, {}, others, weights, limits) - sum) < 0.01f);
    CHECK(length(flock(space, self, {}, others, {.alignment = 100}, limits)) == about(400, 0.01));
    self.velocity = {100, 0};
    CHECK(flock(space, self, {}, {}, weights, limits) == Vec2{});
}

TEST_CASE("flock() and FlockSteering equal the three plain rules, in any space") {
    for (std::uint64_t seed = 0; seed < 80; ++seed) {
        CAPTURE(seed);
        const RandomFlock c(seed);
        FlockSteering steering(c.space, c.range);
        const auto accelerations = steering.steer(c.boids, c.flocking, limits);
        REQUIRE(accelerations.size() == c.boids.size());
        for (std::size_t i = 0; i < c.boids.size(); ++i) {
            const Mover& boid = c.boids[i];
            const Angle heading = angle_of(boid.velocity);
            const std::vector<Mover> near = c.neighbours_of(boid);
            const Vec2 expected =
                blend_weighted({{cohere(c.space, boid, near, limits), c.flocking.cohesion},
                                {align(boid, near, limits), c.flocking.alignment},
                                {separate(c.space, boid, heading, near, c.flocking, limits),
                                 c.flocking.separation}},
                               limits.acceleration);
            REQUIRE(flock(c.space, boid, heading, near, c.flocking, limits) == expected);
            REQUIRE(length(accelerations[i] - expected) < 0.05f);
        }
    }
}

TEST_CASE("FlockSteering gives the same bits when the world is shifted or the boids reordered") {
    for (std::uint64_t seed = 0; seed < 80; ++seed) {
        CAPTURE(seed);
        RandomFlock c(seed);
        FlockSteering steering(c.space, c.range);
        const auto first = steering.steer(c.boids, c.flocking, limits);
        const std::vector<Vec2> reversed(first.rbegin(), first.rend());
        const Point shift = c.shift();
        for (Mover& boid : c.boids) boid.at = Space::rebased(boid.at, shift);
        std::ranges::reverse(c.boids);
        REQUIRE(std::ranges::equal(steering.steer(c.boids, c.flocking, limits), reversed));
    }
}

TEST_CASE("FlockSteering's sums do not overflow when every boid is at the limit of its range") {
    const Space space({1000, 1000}, Wrap::None);
    std::vector<Mover> boids(1024, {space.point({599, 500}), {200, 0}, 50});
    boids[0] = {space.point({500, 500}), {150, 0}, 50};
    const Vec2 expected = flock(space, boids[0], {}, std::span(boids).subspan(1), {}, limits);
    FlockSteering steering(space, 100);
    CHECK(length(steering.steer(boids, {}, limits)[0] - expected) < 0.05f);
}

TEST_CASE("a flock gathers and flies one way, without touching") {
    const Flocking flocking{.falloff = GENERATE(Falloff::Linear, Falloff::InverseSquare)};
    FlockFixture crowd(GENERATE(1U, 2U, 3U), 8);
    crowd.fly(600, [&](const Mover& boid, const std::vector<Mover>& others) {
        return flock(crowd.space, boid, angle_of(boid.velocity), others, flocking, limits);
    });
    for (std::size_t i = 0; i < crowd.boids.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Mover& a = crowd.boids[i];
            const Mover& b = crowd.boids[j];
            REQUIRE(crowd.space.distance(a.at, b.at) > a.radius + b.radius);
            REQUIRE(crowd.space.distance(a.at, b.at) < 200);
            REQUIRE(length(a.velocity - b.velocity) < 30);
        }
    }
}

TEST_CASE_METHOD(BoidFixture,
                 "in a V, a boid with nobody ahead leads, and any other takes a slot behind") {
    self.velocity = {100, 0};
    CHECK_FALSE(place_in_v(space, self, {}, 60));
    CHECK_FALSE(place_in_v(space, self, std::array{neighbour_at({-50, 30}, {100, 0})}, 60));
    const Mover ahead = neighbour_at({100, -10}, {120, 0});
    const auto place = place_in_v(space, self, std::array{ahead}, 60);
    REQUIRE(place);
    CHECK(place->velocity == ahead.velocity);
    CHECK(length(space.displacement(ahead.at, place->at) - Vec2{-42, 42}) < 1);
}

TEST_CASE("a V that loses its leader, or any other boid, re-forms with balanced arms") {
    for (std::uint64_t seed = 0; seed < 14; ++seed) {
        CAPTURE(seed);
        FlockFixture crowd(seed, 3 + seed % 7);
        for (std::size_t i = 0; i < crowd.boids.size(); ++i) {
            const float out = std::ceil(static_cast<float>(i) / 2) * 0.7f * FlockFixture::spacing;
            const Vec2 place = along(crowd.course, {-out, i % 2 == 0 ? out : -out});
            crowd.boids[i].at = crowd.space.point(place + crowd.scene.vector(0, 10));
        }
        crowd.fly_in_v(300);
        crowd.require_v();
        const std::size_t lost =
            seed < 7 ? 0 : 1 + crowd.scene.random.below(crowd.boids.size() - 1);
        crowd.boids.erase(crowd.boids.begin() + static_cast<std::ptrdiff_t>(lost));
        crowd.fly_in_v(900);
        crowd.require_v();
    }
}

TEST_CASE("scattered boids form a V with balanced arms, which re-forms when it loses its leader") {
    for (std::uint64_t seed = 0; seed < 14; ++seed) {
        CAPTURE(seed);
        FlockFixture crowd(seed, 3 + seed % 7);
        crowd.fly_in_v(900);
        crowd.require_v();
        crowd.boids.erase(crowd.boids.begin());
        crowd.fly_in_v(900);
        crowd.require_v();
    }
}

TEST_CASE("a place in a V is inside the world") {
    const Space space({1000, 1000}, Wrap::None);
    const std::array apex{Mover{space.point({500, 20}), {100, 0}, 10}};
    const auto place = place_in_v(space, {space.point({400, 15}), {100, 0}, 10}, apex, 60);
    CHECK(length(space.coordinates(place.value().at) - Vec2{458, 10}) < 0.01f);
}
