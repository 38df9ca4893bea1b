// Tests of the geometry of cover, detours, lines of fire and flanking.
#include "ai/random_scene.hpp"
#include "support/catch.hpp"
#include "toroids/ai/tactics/cover.hpp"
#include "toroids/ai/tactics/flanking.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

// A rock, and a threat anywhere from right beside the rock to far off.
struct CoverTestScene : RandomScene {
    Mover rock{point(), vector(0, 50), random.between(20, 90)};
    float gap = random.between(10, 40);
    Point threat = space.moved(rock.at, vector(rock.radius + 5, 200));
    Point from = space.moved(rock.at, vector(rock.radius + 5, 200));

    explicit CoverTestScene(std::uint64_t seed) : RandomScene(seed) {}

    bool blocked(Point start, Point end, float margin = 0) const {
        const std::array solids{Mover{rock.at, {}, rock.radius + margin}};
        return cast_ray(space, {start, space.displacement(start, end)}, solids).has_value();
    }
};

}  // namespace

TEST_CASE("a hiding place is out of the threat's sight, and moves with its cover") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        const CoverTestScene s(seed);
        const Mover place = hiding_place(s.space, s.rock, s.threat, s.gap);
        REQUIRE(s.space.distance(place.at, s.rock.at) == about(s.rock.radius + s.gap, 0.01));
        REQUIRE(place.velocity == s.rock.velocity);
        if (s.space.distance(s.threat, s.rock.at) < 170) REQUIRE(s.blocked(s.threat, place.at));
    }
}

TEST_CASE("a peeking place sees the threat, however near that is, from the nearer side") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        const CoverTestScene s(seed);
        const Mover place = peeking_place(s.space, s.rock, s.threat, s.gap, s.from);
        const Vec2 line = s.space.displacement(s.threat, s.rock.at);
        const auto side = [&](Point at) {
            return cross(line, s.space.displacement(s.rock.at, at));
        };
        REQUIRE_FALSE(s.blocked(place.at, s.threat));
        REQUIRE(side(place.at) * side(s.from) > 0);
        REQUIRE(s.space.distance(place.at, s.rock.at) == about(s.rock.radius + s.gap, 0.01));
        REQUIRE(place.velocity == s.rock.velocity);
    }
}

TEST_CASE("a threat at the very centre of the cover still gives places beside it") {
    const CoverTestScene s(1);
    for (const Mover& place : {hiding_place(s.space, s.rock, s.rock.at, s.gap),
                               peeking_place(s.space, s.rock, s.rock.at, s.gap, s.from)})
        CHECK(s.space.distance(place.at, s.rock.at) == about(s.rock.radius + s.gap, 0.01));
}

TEST_CASE("a detour clears an obstacle, and the path is straight when nothing is in the way") {
    int detours = 0;
    for (std::uint64_t seed = 0; seed < 3000; ++seed) {
        CAPTURE(seed);
        CoverTestScene s(seed);
        const Point from = seed % 2 == 0 ? s.from : s.point();
        const Point to = s.point();
        const float reach = s.rock.radius + s.gap;
        if (std::min(s.space.distance(from, s.rock.at), s.space.distance(to, s.rock.at)) < reach)
            continue;
        const Point via = way_round(s.space, from, to, s.rock, s.gap);
        REQUIRE_FALSE(s.blocked(from, via, s.gap - 0.1f));
        if (!s.blocked(from, to, s.gap + 0.1f)) REQUIRE(via == to);
        if (via == to) continue;
        ++detours;
        REQUIRE(dot(s.space.displacement(from, via), s.space.displacement(from, to)) > 0);
    }
    CHECK(detours > 100);
}

TEST_CASE("a detour avoids an obstacle whose nearest image is behind") {
    const Torus space({1000, 1000});
    const Point to = space.point({490, 490});
    CHECK_FALSE(way_round(space, {}, to, {space.point({510, 400}), {}, 70}, 15) == to);
}

TEST_CASE("a blocked line of fire is sought the other way round the world") {
    const Torus space({1000, 800});
    const Point from = space.point({900, 400});
    const Point target = space.point({300, 400});
    const std::array rocks{Mover{space.point({50, 400}), {}, 30}};
    const std::array walls{Wall{{space.point({600, 300}), {0, 200}}, 5}};
    CHECK(line_of_fire(space, from, target, 700, {}, {}).value().x == about(400, 0.01));
    CHECK(line_of_fire(space, from, target, 700, rocks, {}).value().x == about(-600, 0.01));
    CHECK_FALSE(line_of_fire(space, from, target, 590, rocks, {}));
    CHECK_FALSE(line_of_fire(space, from, target, 700, rocks, walls));
}

TEST_CASE("cover and flanking give the same bits when the world is shifted") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        CoverTestScene s(seed);
        const auto answers = [&](Point shift) {
            const Space& space = s.space;
            const Mover rock{Space::rebased(s.rock.at, shift), {}, s.rock.radius};
            const Point threat = Space::rebased(s.threat, shift);
            const Point from = Space::rebased(s.from, shift);
            return std::array{
                space.displacement(from, hiding_place(space, rock, threat, s.gap).at),
                space.displacement(from, peeking_place(space, rock, threat, s.gap, from).at),
                space.displacement(from, way_round(space, from, threat, rock, s.gap)),
                line_of_fire(space, from, threat, 900, {&rock, 1}, {}).value_or(Vec2{}),
                way_without_passing(space, from, threat, {-90, 20},
                                    flanking_axis(space, threat, from))};
        };
        REQUIRE(answers({}) == answers(s.point()));
    }
}
