// Every torus query is compared with a brute-force search over images, on seeded random cases.
#include <algorithm>
#include <numeric>
#include <vector>

#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/space/casts.hpp"
#include "toroids/ai/space/neighbour_grid.hpp"
#include "toroids/ai/space/prediction.hpp"
#include "toroids/ai/space/torus.hpp"

using namespace toroids::ai;

namespace {

struct RandomTorusCase {
    Random random;
    Torus space;

    explicit RandomTorusCase(std::uint64_t seed)
        : random{seed}, space({random.between(300, 2000), random.between(300, 2000)}) {}

    Point point() {
        return {static_cast<std::uint32_t>(random.next()),
                static_cast<std::uint32_t>(random.next())};
    }
    Vec2 vector(float max_length) {
        return direction(random.angle()) * random.between(0, max_length);
    }
    Mover mover() { return {point(), vector(300), random.between(5, 60)}; }

    // Returns the images that the oracles search: the flat difference, over 13 by 13 arenas.
    std::vector<Vec2> images(Point from, Point to) const {
        const Vec2 flat = space.coordinates(to) - space.coordinates(from);
        std::vector<Vec2> all;
        for (int i = -6; i <= 6; ++i) {
            for (int j = -6; j <= 6; ++j) {
                all.push_back(flat + Vec2{static_cast<float>(i) * space.size().x,
                                          static_cast<float>(j) * space.size().y});
            }
        }
        return all;
    }

    Vec2 nearest(Point from, Point to) const {
        return std::ranges::min(images(from, to), {}, length_squared);
    }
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
        RandomTorusCase c(seed);
        const Point a = c.point();
        const Point b = c.point();
        const Vec2 expected = c.nearest(a, b);
        REQUIRE(length(c.space.displacement(a, b) - expected) < 0.01f);
        REQUIRE(c.space.distance(a, b) == about(length(expected), 0.01));
        REQUIRE(abs(turn_between(c.space.bearing(a, b), angle_of(expected))) < degrees(0.1f));
        REQUIRE(length(c.nearest(a, c.space.interpolate(a, b, 0.25f)) - expected / 4) < 0.01f);
    }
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
        RandomTorusCase c(seed);
        std::vector<Point> points(1 + c.random.below(4));
        std::ranges::generate(points, [&] { return c.point(); });
        const auto spread = [&](Point centre) {
            float sum = 0;
            for (const Point p : points) sum += length_squared(c.space.displacement(centre, p));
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
                    spread(c.space.point((flat_sum + wraps) / static_cast<float>(count))) + 1);
        }
        const Point shift = c.point();
        for (Point& p : points) p = {p.x + shift.x, p.y + shift.y};
        REQUIRE(Space::centroid(points) == Point{centroid.x + shift.x, centroid.y + shift.y});
    }
}

TEST_CASE("a shape's visible images are those that overlap the arena") {
    int in_corners = 0;
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        RandomTorusCase c(seed);
        const Point at = c.point();
        const float radius = c.random.between(1, 300);
        std::ptrdiff_t visited = 0;
        c.space.for_each_visible_image(at, Box::around({}, {}, radius), [&](Vec2) { ++visited; });
        REQUIRE(visited == std::ranges::count_if(c.images({}, at), [&](Vec2 p) {
                    return p.x >= -radius && p.y >= -radius && p.x <= c.space.size().x + radius &&
                           p.y <= c.space.size().y + radius;
                }));
        in_corners += visited == 4 ? 1 : 0;
    }
    CHECK(in_corners > 10);
}

TEST_CASE("closest approach equals a search over images") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        RandomTorusCase c(seed);
        const Mover a = c.mover();
        const Mover b = c.mover();
        const Vec2 velocity = b.velocity - a.velocity;
        float least = 1e9f;
        for (const Vec2 image : c.images(a.at, b.at)) {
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
        RandomTorusCase c(seed);
        const Mover a = c.mover();
        const Mover b = c.mover();
        const float speed = c.random.between(50, 500);
        const auto images = c.images(a.at, b.at);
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
    CHECK(far_contacts > 10);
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
        RandomTorusCase c(seed);
        const Segment ray{c.point(), c.vector(1000)};
        const std::vector<Mover> discs{c.mover(), c.mover(), c.mover()};
        RayHit expected{0, 2};
        for (std::size_t i = 0; i < discs.size(); ++i) {
            const float at = first_contact_time(c.images(ray.start, discs[i].at), -ray.span,
                                                discs[i].radius, 0, 1)
                                 .value_or(2);
            if (at < expected.fraction - 1e-6f) expected = {i, at};
        }
        const RayHit hit = cast_ray(c.space, ray, discs).value_or(RayHit{0, 2});
        REQUIRE(hit.index == expected.index);
        REQUIRE(hit.fraction == about(expected.fraction, 0.002));

        const Segment line{c.point(), c.vector(600)};
        float first = 2;
        for (const Vec2 start : c.images(ray.start, line.start)) {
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
        RandomTorusCase c(seed);
        std::vector<Point> points(c.random.below(60));
        std::ranges::generate(points, [&] { return c.point(); });
        NeighbourGrid grid(c.space, c.random.between(20, 700));
        grid.rebuild(points);
        const Point centre = c.point();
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
            distances.push_back(length(c.nearest(centre, points[i])));
            if (distances.back() <= radius) in_radius.push_back(i);
            if (std::ranges::any_of(c.images(centre, points[i]), is_in_cone)) in_cone.push_back(i);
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
