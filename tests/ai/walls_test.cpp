// Wall queries are compared with a brute-force search over images, sampled along the path, in
// all four kinds of space.
#include "toroids/ai/space/walls.hpp"

#include <array>

#include "random_scene.hpp"
#include "support/catch.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

// Returns the distance to the nearest surface, among up to 7 by 7 flat copies of each wall.
double brute_force_distance(const RandomScene& scene, Point at, std::span<const Wall> walls) {
    double least = unreachable;
    for (const Wall& wall : walls) {
        const double dx = wall.line.span.x;
        const double dy = wall.line.span.y;
        for (const Vec2 image : scene.images(wall.line.start, at, 3)) {
            const double t =
                std::clamp((image.x * dx + image.y * dy) / (dx * dx + dy * dy), 0.0, 1.0);
            least = std::min(least, std::hypot(image.x - t * dx, image.y - t * dy) - wall.radius);
        }
    }
    return least;
}

double brute_force_clearance(const RandomScene& scene, Point at, std::span<const Wall> walls) {
    return std::min<double>(scene.edge_distance(at), brute_force_distance(scene, at, walls));
}

// sampled_clearance() returns the least clearance at points no more than this far apart.
constexpr float sample_spacing = 4;
double sampled_clearance(const Space& space, Segment path, const WallList& walls) {
    const int steps = 1 + static_cast<int>(length(path.span) / sample_spacing);
    float least = clearance_at(space, path.start, walls);
    for (int i = 1; i <= steps; ++i) {
        const Vec2 way = path.span * (static_cast<float>(i) / static_cast<float>(steps));
        least = std::min(least, clearance_at(space, space.moved(path.start, way), walls));
    }
    return least;
}

}  // namespace

TEST_CASE(
    "clearance is measured to a wall's nearest image, even for a wall longer than the arena") {
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed));
        const Space& space = scene.space;
        const std::vector walls{scene.wall(1500), scene.wall(300)};
        const Point at = scene.point();
        REQUIRE(clearance_at(space, at, walls) ==
                about(brute_force_clearance(scene, at, walls), 0.01));

        const Wall line{walls[0].line};
        const Vec2 offset = offset_to(space, at, line.line);
        REQUIRE(length(offset) == about(brute_force_distance(scene, at, {&line, 1}), 0.01));
        REQUIRE(brute_force_distance(scene, space.moved(at, offset), {&line, 1}) < 0.01);
    }
}

TEST_CASE("the clearance along a path is the least at any point on it, up to the cap") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed));
        const std::vector walls{scene.wall(1500), scene.wall(300)};
        const Segment path{scene.point(), scene.vector(0, seed % 5 == 0 ? 2000 : 300)};
        const float max_clearance = scene.random.between(10, 300);
        const double sampled =
            std::min<double>(max_clearance, sampled_clearance(scene.space, path, walls));
        const float gap = clearance_along(scene.space, path, walls, max_clearance);
        REQUIRE(gap <= sampled + 0.01);
        REQUIRE(gap >= sampled - sample_spacing / 2 - 0.01);
    }
}

TEST_CASE("a cast stops where the circle first touches, and its normal leads straight out") {
    int hits = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed));
        const Space& space = scene.space;
        const Terrain terrain{space, {scene.wall(1500), scene.wall(300), scene.wall(20)}};
        const float radius = seed % 3 == 0 ? 0 : scene.random.between(5, 40);
        const Segment path{scene.point_with_clearance(terrain, radius + 1), scene.vector(0, 1500)};
        const auto hit = cast_walls(space, path, radius, terrain.walls);
        const Vec2 flown = path.span * (hit ? hit->fraction : 1);
        REQUIRE(sampled_clearance(space, {path.start, flown}, terrain.walls) > radius - 0.1);
        REQUIRE(terrain.reach(path, radius) == flown);
        REQUIRE(terrain.is_open(path, radius) == !hit);
        if (!hit) continue;
        ++hits;
        const Point touch = space.moved(path.start, flown);
        REQUIRE(brute_force_clearance(scene, touch, terrain.walls) == about(radius, 0.1));
        REQUIRE(length(hit->normal) == about(1, 1e-4));
        REQUIRE(brute_force_clearance(scene, space.moved(touch, -hit->normal), terrain.walls) ==
                about(radius - 1, 0.1));
    }
    CHECK(hits > 100);
    CHECK(hits < 380);
}

TEST_CASE("a circle against a wall may leave it or slide along it, but not press in") {
    const Torus space({2000, 1000});
    const std::array wall{Wall{{space.point({1800, 0}), {400, 0}}, 10}};
    const Point at = space.point({0, 25});
    CHECK_FALSE(cast_walls(space, {at, {30, 100}}, 20, wall));
    CHECK_FALSE(cast_walls(space, {at, {100, 0.01f}}, 20, wall));
    const auto hit = cast_walls(space, {at, {100, -1}}, 20, wall);
    REQUIRE(hit);
    CHECK(hit->fraction == 0);
    CHECK(hit->normal.y == about(1, 1e-4));
    // Moving far enough away wraps round the torus and hits the wall's other side.
    CHECK(cast_walls(space, {at, {0, 1000}}, 20, wall).value().fraction == about(0.945, 1e-4));
}

TEST_CASE("a wall right round the torus has no crack, even where its ends meet") {
    const Torus space({2000, 1000});
    const std::array ring{Wall{{space.point({700, 0}), {2000, 0}}, 1}};
    for (int x = 0; x < 2000; x += 50) {
        const Segment path{space.point({static_cast<float>(x), 900}), {0, 200}};
        REQUIRE(cast_walls(space, path, 0, ring).value().fraction == about(0.495, 1e-4));
    }
}

TEST_CASE("a wall of zero length is a circle, and clearance is infinite with no walls") {
    const Torus space({2000, 1000});
    const std::array post{Wall{{space.point({50, 0}), {}}, 30}};
    const Segment path{space.point({1950, 0}), {200, 0}};
    CHECK(clearance_at(space, path.start, post) == about(70, 0.01));
    CHECK(clearance_along(space, path, post, 500) == about(-30, 0.01));
    CHECK(cast_walls(space, path, 20, post).value().fraction == about(0.25, 1e-4));
    CHECK(std::isinf(clearance_at(space, path.start, {})));
    CHECK(clearance_along(space, path, {}, 500) == 500);
}

TEST_CASE("a current is passable along its flow, but not against it or straight across it") {
    const Torus space({2000, 1000});
    const Terrain terrain{space, {}, {{{{space.point({1800, 0}), {400, 0}}, 50}}}};
    const auto is_open = [&](Vec2 from, Vec2 span) {
        return terrain.is_open({space.point(from), span}, 10);
    };
    CHECK(is_open({1700, 0}, {600, 0}));
    CHECK(is_open({1900, 900}, {200, 200}));
    CHECK_FALSE(is_open({300, 0}, {-600, 0}));
    CHECK_FALSE(is_open({0, 900}, {0, 200}));
    CHECK(is_open({300, 60}, {-600, 0}));
    CHECK(terrain.currents[0].holds(space, space.point({100, 960})));
    CHECK_FALSE(terrain.currents[0].holds(space, space.point({100, 940})));
}

TEST_CASE("a circle can fly to any clamped point, but cannot creep through an edge") {
    RandomScene scene(1, Wrap::None);
    const Space& space = scene.space;
    for (int i = 0; i < 300; ++i) {
        const Point from = space.clamped(scene.point(), 20);
        const Point to = space.clamped(space.moved(from, scene.vector(0, 2000)), 20);
        REQUIRE_FALSE(cast_walls(space, {from, space.displacement(from, to)}, 20, {}));
    }
    Segment step{space.point({20, 100}), {-1e-4f, 0}};
    for (int i = 0; i < 1000 && !cast_walls(space, step, 20, {}); ++i)
        step.start = space.moved(step.start, step.span);
    CHECK(scene.edge_distance(step.start) > 19.99f);
}
