// Every query is compared with a brute-force search over images, on seeded random cases that are
// shared among the four kinds of space.
#include <algorithm>
#include <numeric>
#include <vector>

#include "random_scene.hpp"
#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/space/casts.hpp"
#include "toroids/ai/space/neighbour_grid.hpp"
#include "toroids/ai/space/prediction.hpp"
#include "toroids/ai/space/torus.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

struct SpaceCase : RandomScene {
    explicit SpaceCase(std::uint64_t seed) : RandomScene(seed, wrap_for(seed), 300, 2000) {}

    Mover mover() { return {point(), vector(0, 300), random.between(5, 60)}; }
    // Returns a point that is often outside a bounded world.
    Point point_or_beyond() {
        const Point at = point();
        return random.chance(0.3f) ? space.moved(at, vector(0, 600)) : at;
    }
    // Returns the images that the oracles search: up to 13 by 13 arenas.
    std::vector<Vec2> all_images(Point from, Point to) const { return images(from, to, 6); }
};

// Returns where a convex function is least on [0, end]. It uses ternary search, so it shares no
// algebra with the library.
template <class F>
float argmin(F f, float end) {
    float low = 0;
    float high = end;
    for (int i = 0; i < 45; ++i) {
        const float third = (high - low) / 3;
        if (f(low + third) < f(high - third)) {
            high -= third;
        } else {
            low += third;
        }
    }
    return low;
}

// Returns when, over all images, |offset + velocity t| first falls to radius + growth t.
std::optional<float> first_contact_time(const std::vector<Vec2>& images, Vec2 velocity,
                                        float radius, float growth, float horizon) {
    std::optional<float> first;
    for (const Vec2 image : images) {
        if (length(image) > radius + (growth + length(velocity)) * horizon) continue;
        const auto gap = [&](float t) {
            return length(image + velocity * t) - radius - growth * t;
        };
        float high = argmin(gap, horizon);
        if (gap(high) > 0) continue;
        float low = 0;
        for (int i = 0; i < 30; ++i) (gap((low + high) / 2) > 0 ? low : high) = (low + high) / 2;
        first = std::min(first.value_or(horizon), high);
    }
    return first;
}

}  // namespace

TEST_CASE("displacement, distance, bearing and interpolation follow the nearest image") {
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
        SpaceCase c(seed);
        const Point a = c.point();
        const Point b = c.point();
        const Vec2 expected = c.nearest_image(a, b);
        REQUIRE(length(c.space.displacement(a, b) - expected) < 0.01f);
        REQUIRE(c.space.distance(a, b) == about(length(expected), 0.01));
        REQUIRE(abs(turn_between(c.space.bearing(a, b), angle_of(expected))) < degrees(0.1f));
        REQUIRE(length(c.nearest_image(a, c.space.interpolate(a, b, 0.25f)) - expected / 4) <
                0.01f);
    }
}

TEST_CASE("edges, and the room inside them, agree with flat coordinates") {
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        SpaceCase c(seed);
        const Point at = c.point_or_beyond();
        const float margin = c.random.between(0, 100);
        REQUIRE(std::min(c.space.edge_clearance(at), 1e4f) ==
                about(std::min(c.edge_distance(at), 1e4f), 0.01));
        const Point inside = c.space.clamped(at, margin);
        REQUIRE(c.edge_distance(inside) > margin - 0.01f);
        REQUIRE((inside == at) == (c.edge_distance(at) >= margin));
        const Vec2 move = c.vector(0, 900);
        const Box room = c.space.room_around(at, margin);
        REQUIRE(room.holds(move) == (c.edge_distance(at, move) >= margin));
        REQUIRE(c.space.distance(c.space.moved(at, room.clamped(move)),
                                 c.space.clamped(c.space.moved(at, move), margin)) < 0.01f);
        REQUIRE(c.space.distance(inside, c.space.farthest_from(inside)) >=
                length(c.nearest_image(inside, c.point())));
    }
}

TEST_CASE("a circle that is kept inside slides along the edge") {
    const Space space({1000, 600}, Wrap::X);
    const Mover mover = kept_inside(space, {space.point({995, 598}), {30, 40}, 10});
    CHECK(length(space.coordinates(mover.at) - Vec2{995, 590}) < 0.01f);
    CHECK(mover.velocity == Vec2{30, 0});
    CHECK(kept_inside(space, {space.point({5, -50}), {30, 40}, 10}).velocity == Vec2{30, 40});
}

TEST_CASE("a path crosses the arena's sides where flat coordinates leave it") {
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        SpaceCase c(seed);
        const Point start = c.point();
        const Vec2 span = c.vector(1, 1000);
        const Point corner = c.shift();
        const auto fraction = cast_edges(c.space, {Space::rebased(start, corner), span}, corner);
        const Vec2 end = c.space.coordinates(start) + span * fraction.value_or(1);
        const Vec2 rest = c.space.size() - end;
        const float room = std::min({end.x, end.y, rest.x, rest.y});
        REQUIRE(room > -0.01f);
        if (fraction) REQUIRE(room < 0.01f);
    }
    const Space flat({100, 100}, Wrap::None);
    CHECK(cast_edges(flat, {flat.point({-5, 50}), {-10, 0}}, {}) == 0);
    CHECK(cast_edges(flat, {flat.point({90, 50}), {20, 0}}, flat.point({95, 0})) == 0.5f);
}

TEST_CASE("moving by whole arenas comes back to the same point") {
    const Torus space({1920, 1080});
    const Point start = space.point({1880, 20});
    CHECK(space.moved(start, {3840, -1080}) == start);
    CHECK(length(space.coordinates(space.moved(start, {100, -40})) - Vec2{60, 1060}) < 0.01f);
}

TEST_CASE("torus queries are stable for antipodal points, coincident points and zero speed") {
    const Torus space({1000, 600});
    for (const float shift : {0.0f, 123.0f, 750.0f}) {
        const Point a = space.point({shift, shift});
        const Point opposite = space.moved(a, {500, 300});
        CHECK(space.displacement(a, opposite) == Vec2{-500, -300});
        CHECK(space.displacement(opposite, a) == Vec2{-500, -300});
        CHECK(space.bearing(a, a).radians == 0);
        CHECK(closest_approach(space, {a}, {a}, 1).seconds == 0);
        CHECK(intercept(space, a, 0, {a}, 1)->seconds == 0);
        CHECK_FALSE(intercept(space, a, 0, {opposite}, 1));
        CHECK_FALSE(first_contact(space, {a, {}, 5}, {opposite, {}, 5}, 1));
    }
}

TEST_CASE("the centroid is at least as central as any mean of images, and moves with the points") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        SpaceCase c(seed);
        std::vector<Point> points(1 + c.random.below(4));
        std::ranges::generate(points, [&] { return c.point(); });
        const auto spread = [&](Point centre) {
            float sum = 0;
            for (const Point p : points) sum += length_squared(c.nearest_image(centre, p));
            return sum;
        };
        const Point centroid = Space::centroid(points);
        const std::size_t count = points.size();
        Vec2 flat_sum;
        for (const Point p : points) flat_sum += c.space.coordinates(p);
        for (std::size_t choice = 0; choice < count * count; ++choice) {
            const std::size_t row = choice / count;
            const Vec2 wraps{static_cast<float>(choice % count) * c.space.size().x,
                             static_cast<float>(row) * c.space.size().y};
            REQUIRE(spread(centroid) <=
                    spread(c.space.point((flat_sum + wraps) / static_cast<float>(count))) + 3);
        }
        const Point shift = c.shift();
        if (c.wrap == Wrap::None)
            REQUIRE(length(c.space.coordinates(centroid) - flat_sum / static_cast<float>(count)) <
                    0.01f);
        for (Point& p : points) p = {p.x + shift.x, p.y + shift.y};
        REQUIRE(Space::centroid(points) == Point{centroid.x + shift.x, centroid.y + shift.y});
    }
}

TEST_CASE("a shape's visible images are those that overlap the arena") {
    int in_corners = 0;
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        SpaceCase c(seed);
        const Point at = c.point();
        const float radius = c.random.between(1, 300);
        std::ptrdiff_t visited = 0;
        c.space.for_each_visible_image(at, Box::around({}, {}, radius), [&](Vec2) { ++visited; });
        REQUIRE(visited == std::ranges::count_if(c.all_images({}, at), [&](Vec2 p) {
                    return p.x >= -radius && p.y >= -radius && p.x <= c.space.size().x + radius &&
                           p.y <= c.space.size().y + radius;
                }));
        in_corners += visited == 4 ? 1 : 0;
    }
    CHECK(in_corners > 2);
}

TEST_CASE("closest approach equals a search over images") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        SpaceCase c(seed);
        const Mover a = c.mover();
        const Mover b = c.mover();
        const Vec2 velocity = b.velocity - a.velocity;
        float least = 1e9f;
        for (const Vec2 image : c.all_images(a.at, b.at)) {
            if (length(image) > 1200 + c.space.distance(a.at, b.at)) continue;
            const auto gap = [&](float t) { return length(image + velocity * t); };
            least = std::min(least, gap(argmin(gap, 2)));
        }
        const Approach found = closest_approach(c.space, a, b, 2);
        REQUIRE(length(found.offset) == about(least, 0.2));
        REQUIRE(c.space.distance(advanced(c.space, a, found.seconds).at,
                                 advanced(c.space, b, found.seconds).at) == about(least, 0.2));
    }
}

TEST_CASE("first contact and intercept equal a search over images, and may pick a far one") {
    int far_contacts = 0;
    int far_intercepts = 0;
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        CAPTURE(seed);
        SpaceCase c(seed);
        const Mover a = c.mover();
        const Mover b = c.mover();
        const float speed = c.random.between(50, 500);
        const auto images = c.all_images(a.at, b.at);
        const auto check = [&](std::optional<Approach> found, Vec2 velocity, float radius,
                               float growth, int& far) {
            const auto expected = first_contact_time(images, velocity, radius, growth, 2);
            REQUIRE(found.has_value() == expected.has_value());
            if (!found) return;
            REQUIRE(found->seconds == about(*expected, 0.002));
            const Vec2 image = found->offset - velocity * found->seconds;
            if (length(image - c.space.displacement(a.at, b.at)) > 1) ++far;
        };
        check(first_contact(c.space, a, b, 2), b.velocity - a.velocity, a.radius + b.radius, 0,
              far_contacts);
        check(intercept(c.space, a.at, speed, b, 2), b.velocity, 0, speed, far_intercepts);
    }
    CHECK(far_contacts > 5);
    CHECK(far_intercepts > 10);
}

TEST_CASE("a target fleeing as fast as its pursuer is met from in front") {
    const Torus space({1000, 4000});
    const auto meeting = intercept(space, {}, 100, {space.point({200, 0}), {100, 0}}, 10);
    REQUIRE(meeting);
    CHECK(meeting->seconds == about(4, 1e-3));
    CHECK(meeting->offset.x == about(-400, 0.1));
}

TEST_CASE("ray and segment casts equal a search over images") {
    int crossings = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        SpaceCase c(seed);
        const Segment ray{c.point(), c.vector(0, 1000)};
        const std::vector<Mover> discs{c.mover(), c.mover(), c.mover()};
        RayHit expected{0, 2};
        for (std::size_t i = 0; i < discs.size(); ++i) {
            const float at = first_contact_time(c.all_images(ray.start, discs[i].at), -ray.span,
                                                discs[i].radius, 0, 1)
                                 .value_or(2);
            if (at < expected.fraction - 1e-6f) expected = {i, at};
        }
        const RayHit hit = cast_ray(c.space, ray, discs).value_or(RayHit{0, 2});
        REQUIRE(hit.index == expected.index);
        REQUIRE(hit.fraction == about(expected.fraction, 0.002));

        const Segment line{c.point(), c.vector(0, 600)};
        float first = 2;
        for (const Vec2 start : c.all_images(ray.start, line.start)) {
            const float before = cross(line.span, -start);
            const float after = cross(line.span, ray.span - start);
            const bool straddles = cross(ray.span, start) * cross(ray.span, start + line.span) < 0;
            if (straddles && before * after < 0) first = std::min(first, before / (before - after));
        }
        REQUIRE(cast_segment(c.space, ray, line).value_or(2) == about(first, 0.002));
        crossings += first < 2 ? 1 : 0;
    }
    CHECK(crossings > 20);
}

TEST_CASE("a grid query over a corner draws four cells and the points found in them") {
    const Torus space({1000, 1000});
    NeighbourGrid grid(space, 100);
    grid.rebuild(
        std::vector{space.point({990, 10}), space.point({90, 90}), space.point({500, 500})});
    std::vector<DebugShape> shapes;
    grid.show_query(space.point({5, 5}), 50, {shapes, Layers::all()});
    CHECK(std::ranges::count(shapes, DebugShape::Kind::Dashes, &DebugShape::kind) == 12);
    CHECK(std::ranges::find(shapes, DebugShape::Kind::Line, &DebugShape::kind)->span.x ==
          Approx(-15));
    CHECK(shapes.back().text == "neighbour grid\nread 4 of 100 cells\ntested 2 of 3, found 1");
}

TEST_CASE("the neighbour grid equals brute force") {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        SpaceCase c(seed);
        std::vector<Point> points(c.random.below(60));
        std::ranges::generate(points, [&] { return c.point_or_beyond(); });
        NeighbourGrid grid(c.space, c.random.between(20, 700));
        grid.rebuild(points);
        const Point centre = c.point_or_beyond();
        const float radius = c.random.between(0, 900);
        const Angle facing = c.random.angle();
        const Angle half_angle = degrees(c.random.between(5, 180));

        NeighbourGrid::Indices in_radius;
        NeighbourGrid::Indices in_cone;
        std::vector<float> distances;
        for (std::uint32_t i = 0; i < points.size(); ++i) {
            const auto is_in_cone = [&](Vec2 v) {
                return length(v) <= radius &&
                       dot(unit(v), direction(facing)) >= std::cos(half_angle.radians);
            };
            distances.push_back(length(c.nearest_image(centre, points[i])));
            if (distances.back() <= radius) in_radius.push_back(i);
            if (std::ranges::any_of(c.all_images(centre, points[i]), is_in_cone))
                in_cone.push_back(i);
        }
        NeighbourGrid::Indices nearest(points.size());
        std::iota(nearest.begin(), nearest.end(), 0);
        std::ranges::sort(nearest, {}, [&](std::uint32_t i) { return distances[i]; });
        nearest.resize(std::min<std::size_t>(7, nearest.size()));

        NeighbourGrid::Indices found;
        grid.within(centre, radius, found);
        REQUIRE(found == in_radius);
        grid.in_cone(centre, facing, half_angle, radius, found);
        REQUIRE(found == in_cone);
        grid.nearest(centre, 7, found);
        REQUIRE(found == nearest);
    }
}

TEST_CASE("a grid query in the corner of a flat world reads one cell") {
    const Space space({1000, 1000}, Wrap::None);
    NeighbourGrid grid(space, 100);
    grid.rebuild(std::vector{space.point({990, 10}), space.point({-20, 5})});
    std::vector<DebugShape> shapes;
    grid.show_query(space.point({5, 5}), 50, {shapes, Layers::all()});
    CHECK(std::ranges::count(shapes, DebugShape::Kind::Dashes, &DebugShape::kind) == 4);
    CHECK(shapes.back().text == "neighbour grid\nread 1 of 100 cells\ntested 1 of 2, found 1");
}
