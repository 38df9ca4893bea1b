// Tests of flanking: the long way round where the world wraps, and round the side where it is flat.
#include "toroids/ai/tactics/flanking.hpp"

#include "random_scene.hpp"
#include "support/catch.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

TEST_CASE("the flanking axis is the longest that wraps, or else points at the flanker") {
    const auto axis_in = [](Vec2 size, Wrap wrap) {
        const Space space(size, wrap);
        return flanking_axis(space, space.point({100, 400}), space.point({250, 200}));
    };
    CHECK(axis_in({1000, 600}, Wrap::Both) == Vec2{1, 0});
    CHECK(axis_in({600, 1000}, Wrap::Both) == Vec2{0, -1});
    CHECK(axis_in({600, 1000}, Wrap::X) == Vec2{1, 0});
    CHECK(axis_in({1000, 600}, Wrap::Y) == Vec2{0, -1});
    CHECK(length(axis_in({1000, 600}, Wrap::None) - Vec2{0.6f, -0.8f}) < 1e-4f);
}

TEST_CASE("where the world wraps, a flanker reaches its place without passing the target") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        RandomScene s(seed, all_wraps.at(seed % 3));
        const Point target = s.point();
        const Point from = s.point();
        const Vec2 offset = s.vector(50, 250);
        const Vec2 axis = flanking_axis(s.space, target, from);
        const Vec2 way = way_without_passing(s.space, from, target, offset, axis);
        const Point place = s.space.clamped(s.space.moved(target, offset));
        REQUIRE(length(s.nearest_image(s.space.moved(from, way), place)) < 0.01f);
        const float ends_at = dot(s.nearest_image(target, from) + way, axis);
        REQUIRE(ends_at > 0);
        REQUIRE(ends_at < std::abs(dot(s.space.size(), axis)));

        const Point half_way = s.space.moved(from, way / 2);
        const Vec2 rest = way_without_passing(s.space, half_way, target, offset, axis);
        REQUIRE(length(rest - way / 2) < 0.01f);
    }
}

TEST_CASE("in a flat world, a flanker circles the target to its place, and stays inside") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        RandomScene s(seed, Wrap::None, 900, 1400);
        const Point target = s.space.clamped(s.point(), 10);
        Point at = s.point();
        const float berth = s.random.between(80, 250);
        const Vec2 axis = flanking_axis(s.space, target, at);
        const Vec2 offset = rotated(axis, degrees(s.random.between(120, 240))) * berth;
        const Point place = s.space.clamped(s.space.moved(target, offset));
        const FlankingPath path = flanking_path(s.space, at, target, offset, axis);
        const Segment last = path.legs.back();
        REQUIRE(s.space.distance(s.space.moved(last.start, last.span), place) < 0.01f);
        for (const Segment& leg : path.legs) REQUIRE(s.edge_distance(leg.start) >= 0);

        // The flanker asks again after every step. It must not dither, or fly much farther than
        // planned.
        constexpr float step = 5;
        const float keeps =
            0.65f * std::min({berth, s.edge_distance(target), s.space.distance(at, target)});
        float closest = 1e9f;
        for (int steps = 0; s.space.distance(at, place) > step; ++steps) {
            if (static_cast<float>(steps) * step > path.length() + berth)
                FAIL("the flanker does not arrive");
            at = s.space.moved(at,
                               unit(way_without_passing(s.space, at, target, offset, axis)) * step);
            closest = std::min(closest, s.space.distance(at, target));
        }
        REQUIRE(closest > keeps - step);
    }
}

TEST_CASE("a flanker takes the nearer side, unless an edge leaves no room there") {
    const Space space({2000, 1000}, Wrap::None);
    const auto first_leg = [&](float target_y) {
        return way_without_passing(space, space.point({400, target_y - 20}),
                                   space.point({1000, target_y}), {200, 0}, {-1, 0});
    };
    CHECK(first_leg(500).y < -150);
    CHECK(first_leg(40).y > 150);
}

TEST_CASE("both groups of a pincer keep pace with the one that is farther from the target") {
    CHECK(pincer_distance(300, 500, 50, 100, 600) == 450);
    CHECK(pincer_distance(900, 500, 50, 100, 600) == 600);
    CHECK(pincer_distance(120, 80, 50, 100, 600) == 100);
}
