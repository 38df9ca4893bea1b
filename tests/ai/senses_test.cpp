// Tests of sight, hearing, target memory, reaction delay and staggered updates.
#include <algorithm>
#include <array>
#include <vector>

#include "random_scene.hpp"
#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/senses/delay_line.hpp"
#include "toroids/ai/senses/hearing.hpp"
#include "toroids/ai/senses/memory.hpp"
#include "toroids/ai/senses/sight.hpp"
#include "toroids/ai/senses/stagger.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

TEST_CASE("sight has a range and a cone, and is blocked, all across the seam") {
    const Torus space({2000, 1000});
    const Sight sight{.range = 400, .half_angle = degrees(45), .all_round = 50};
    const auto visibility = [&](Vec2 target, const std::vector<Mover>& rocks = {}) {
        return look(space, space.point({1950, 500}), {}, sight, space.point(target), {rocks})
            .visibility;
    };
    CHECK(visibility({200, 500}) == Visibility::Seen);
    CHECK(visibility({400, 500}) == Visibility::OutOfRange);
    CHECK(visibility({50, 700}) == Visibility::OutsideCone);
    CHECK(visibility({1910, 500}) == Visibility::Seen);
    CHECK(visibility({200, 500}, {{space.point({50, 510}), {}, 30}}) == Visibility::Blocked);
    CHECK(visibility({200, 500}, {{space.point({260, 500}), {}, 30}}) == Visibility::Seen);
}

TEST_CASE("a target hidden one way round is seen the other way") {
    const Torus space({2000, 1000});
    const std::array rock{Mover{space.point({0, 200}), {}, 50}};
    const SightResult result = look(space, {}, {}, {.range = 700}, space.point({0, 400}), {rock});
    CHECK(result.visibility == Visibility::Seen);
    CHECK(result.offset.y == about(-600, 0.01));
}

TEST_CASE("a wall hides what is behind it, but not from the other way round") {
    const Torus space({2000, 1000});
    const std::array wall{Wall{{space.point({1900, 100}), {200, 0}}, 10}};
    const auto look_at = [&](Vec2 target, float range) {
        return look(space, {}, {}, {.range = range}, space.point(target), {.walls = wall});
    };
    CHECK(look_at({0, 80}, 500).visibility == Visibility::Seen);
    CHECK(look_at({1950, 400}, 500).visibility == Visibility::Walled);
    CHECK(look_at({300, 200}, 500).visibility == Visibility::Seen);
    CHECK(look_at({0, 400}, 700).visibility == Visibility::Seen);
    CHECK(look_at({0, 400}, 700).offset.y == about(-600, 0.01));
}

TEST_CASE("fog hides a target by the depth of cloud on the line of sight") {
    const Torus space({2000, 1000});
    const auto check_depth = [&](float depth, const std::vector<Cloud>& clouds) {
        const auto through = [&](float fog_depth) {
            return look(space, space.point({1800, 0}), {}, {.range = 500}, space.point({200, 0}),
                        {.clouds = clouds, .fog_depth = fog_depth})
                .visibility;
        };
        CAPTURE(depth);
        CHECK(through(depth + 1) == Visibility::Seen);
        if (depth > 0) CHECK(through(depth - 1) == Visibility::Fogged);
    };
    check_depth(200, {{{}, 100}});
    check_depth(160, {{space.point({0, 940}), 100}});
    check_depth(70, {{space.point({230, 0}), 100}});
    check_depth(130, {{space.point({1830, 0}), 100}});
    check_depth(400, {{{}, 300}});
    check_depth(300, {{{}, 100}, {space.point({20, 0}), 50}});
    check_depth(0, {{space.point({320, 0}), 100}, {space.point({0, 110}), 100}});
}

TEST_CASE("with several kinds of cover in the way, sight reports the worst") {
    const Torus space({2000, 1000});
    const std::array rock{Mover{space.point({50, 0}), {}, 20}};
    const std::array cloud{Cloud{space.point({150, 0}), 50}};
    const std::array wall{Wall{{space.point({250, 950}), {0, 100}}, 5}};
    const auto behind = [&](const Occluders& cover) {
        return look(space, {}, {}, {.range = 400}, space.point({300, 0}), cover).visibility;
    };
    CHECK(behind({rock, wall, cloud}) == Visibility::Walled);
    CHECK(behind({rock, {}, cloud}) == Visibility::Fogged);
}

TEST_CASE("noise carries the short way, and farther when louder") {
    const Torus space({2000, 1000});
    const Point listener = space.point({50, 50});
    CHECK(hears(space, listener, 200, {space.point({1950, 950})}));
    CHECK_FALSE(hears(space, listener, 100, {space.point({1950, 950})}));
    CHECK(hears(space, listener, 100, {space.point({1950, 950}), 2}));
}

TEST_CASE("memory extrapolates for a while, and prefers a fresh sighting to a noise") {
    const Torus space({2000, 1000});
    const Ticks trust{10};
    TargetMemory memory;
    const auto x_at = [&](int tick) {
        return space.coordinates(memory.estimate(space, {tick}, trust, 0.1f).at).x;
    };
    CHECK_FALSE(memory.latest());
    memory.saw({space.point({1950, 0}), {100, 0}}, {0});
    CHECK(x_at(8) == about(30, 0.01));
    CHECK(x_at(500) == about(50, 0.01));
    memory.heard_at(space.point({700, 0}), {5}, trust);
    CHECK(x_at(8) == about(30, 0.01));
    memory.heard_at(space.point({700, 0}), {20}, trust);
    CHECK(x_at(25) == about(700, 0.01));
    CHECK(memory.heard_since({15}));
    CHECK_FALSE(memory.seen_since({15}));
    memory.saw({space.point({300, 0})}, {18});  // Older than the noise, but delayed longer.
    CHECK(x_at(25) == about(300, 0.01));
}

TEST_CASE("a guard cannot see or hear a thief through the edge of a flat world") {
    const Wrap wrap = GENERATE(from_range(all_wraps));
    const Space space({1000, 600}, wrap);
    const std::array wall{Wall{{space.point({500, 0}), {0, 600}}, 10}};
    const Point guard = space.point({100, 300});
    const Point thief = space.point({900, 300});
    CHECK(look(space, guard, {}, {.range = 2000}, thief, {.walls = wall}).visibility ==
          (wraps_x(wrap) ? Visibility::Seen : Visibility::Walled));
    CHECK(hears(space, guard, 300, {thief}) == wraps_x(wrap));
}

TEST_CASE("sight and hearing equal a search over images, in any space") {
    int seen = 0;
    int hidden = 0;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed));
        const Point eye = scene.point();
        const Point target = scene.point();
        const Angle facing = scene.random.angle();
        const Sight sight{scene.random.between(300, 1100), degrees(scene.random.between(60, 180))};
        const std::array rocks{Mover{scene.point(), {}, 90}, Mover{scene.point(), {}, 150}};
        const auto is_clear = [&](Vec2 line) {
            return std::ranges::all_of(rocks, [&](const Mover& rock) {
                return std::ranges::all_of(scene.images(eye, rock.at, 3), [&](Vec2 centre) {
                    return length(line * share_along(line, centre) - centre) > rock.radius;
                });
            });
        };
        const bool expected = std::ranges::any_of(scene.images(eye, target, 2), [&](Vec2 line) {
            return length(line) <= sight.range && within_angle(line, facing, sight.half_angle) &&
                   is_clear(line);
        });
        const Visibility found = look(scene.space, eye, facing, sight, target, {rocks}).visibility;
        REQUIRE((found == Visibility::Seen) == expected);
        seen += expected ? 1 : 0;
        hidden += found == Visibility::Blocked ? 1 : 0;
        REQUIRE(hears(scene.space, eye, sight.range, {target, 0.5f}) ==
                (length(scene.nearest_image(eye, target)) < sight.range / 2));
    }
    CHECK(seen > 100);
    CHECK(hidden > 50);
}

TEST_CASE("memory does not extrapolate a target through an edge") {
    const Space space({1000, 600}, Wrap::None);
    TargetMemory memory;
    memory.saw({space.point({950, 100}), {100, 50}, 10}, {0});
    const Mover estimate = memory.estimate(space, {20}, {20}, 0.1f);
    CHECK(length(space.coordinates(estimate.at) - Vec2{990, 200}) < 0.01f);
    CHECK(estimate.velocity == Vec2{0, 50});
}

TEST_CASE("sight draws its cone, and marks where and why the line of sight ends") {
    const Space space({1000, 600}, Wrap::None);
    const std::array rock{Mover{space.point({200, 100}), {}, 20}};
    const std::array wall{Wall{{space.point({250, 0}), {0, 200}}, 5}};
    const std::array cloud{Cloud{space.point({300, 100}), 50}};
    std::vector<DebugShape> shapes;
    const auto draw_look = [&](const Occluders& cover, Layers layers = {Layer::Senses}) {
        shapes.clear();
        look(space, space.point({100, 100}), {}, {400, degrees(45)}, space.point({400, 100}), cover,
             {shapes, layers});
    };
    const auto check_end = [&](const Occluders& cover, const std::string& text, float x) {
        draw_look(cover);
        CHECK(shapes.front().kind == DebugShape::Kind::Cone);
        CHECK(shapes.front().span == Vec2{400, 0});
        CHECK(shapes.at(1).span.x == about(x - 100, 0.2));
        CHECK(shapes.back().text == text);
        CHECK(space.coordinates(shapes.back().at).x == about(x, 0.2));
    };
    check_end({}, "seen", 400);
    check_end({rock}, "behind an obstacle", 180);
    check_end({.walls = wall}, "behind a wall", 245);
    check_end({.clouds = cloud, .fog_depth = 30}, "in fog", 280);
    draw_look({rock}, {Layer::Steering});
    CHECK(shapes.empty());
}

TEST_CASE("hearing draws a noise's reach, and memory draws its estimate and age") {
    const Space space({1000, 600}, Wrap::None);
    std::vector<DebugShape> shapes;
    const DebugSink debug(shapes, {Layer::Senses});
    const Noise noise{space.point({100, 100}), 2};
    CHECK_FALSE(hears(space, space.point({400, 100}), 100, noise, debug));
    CHECK(shapes.back().kind == DebugShape::Kind::Circle);
    CHECK(shapes.back().span.x == 200);
    CHECK(hears(space, space.point({250, 100}), 100, noise, debug));
    CHECK(shapes.back().span.x == about(150, 0.01));

    shapes.clear();
    TargetMemory memory;
    memory.draw(space, {15}, {10}, 0.1f, debug);
    CHECK(shapes.empty());
    memory.saw({noise.at, {50, 0}}, {0});
    memory.draw(space, {15}, {10}, 0.1f, debug);
    CHECK(shapes.back().text == "seen 1.5 s ago");
    CHECK(space.coordinates(shapes.back().at).x == about(150, 0.01));
    memory.heard_at(noise.at, {12}, {5});
    memory.draw(space, {15}, {10}, 0.1f, debug);
    CHECK(shapes.back().text == "heard 0.3 s ago");
}

TEST_CASE("a delay line releases items in order and never early, even when overfull") {
    DelayLine<int, 2> line;
    line.push(1, {5});
    line.push(2, {6});
    line.push(3, {7});
    CHECK_FALSE(line.pop({4}));
    CHECK(*line.pop({9}) == 1);
    CHECK(*line.pop({9}) == 2);
    CHECK_FALSE(line.pop({9}));
}

TEST_CASE("a delay line keeps its order as it grows") {
    DelayLine<std::array<int, 100>, 8> line;  // large, so that it starts small
    Random random{1};
    int pushed = 0;
    int popped = 0;
    for (int i = 0; i < 500; ++i) {
        if (random.chance(0.55f) && line.size() < 8) {
            line.push({pushed++}, {});
        } else if (const auto* item = line.pop({})) {
            REQUIRE(item->front() == popped++);
        }
        REQUIRE(static_cast<int>(line.size()) == pushed - popped);
    }
    CHECK(popped > 200);
}

TEST_CASE("a schedule visits each group once a period, and spreads regularly spaced group ids") {
    constexpr Ticks period{3};
    std::array<int, 3> visited{};
    for (std::uint32_t group = 0; group < 2700; group += 9) {
        const UpdateSchedule schedule(period, group);
        int updates = 0;
        for (int now = 0; now < 12; ++now) {
            if (!schedule.is_visited({now})) continue;
            ++visited.at(static_cast<std::size_t>(now % 3));
            updates += schedule.is_update_tick({now}, {6}, group) ? 1 : 0;
        }
        REQUIRE(updates == 2);
    }
    for (const int count : visited) CHECK(count == about(400, 80));
}

TEST_CASE("staggered agents update once a period, an equal share on each tick") {
    std::array<int, 12> updates{};
    for (int tick = 0; tick < 8; ++tick) {
        int thinking = 0;
        for (std::uint32_t agent = 0; agent < updates.size(); ++agent) {
            if (!is_update_tick({tick}, {4}, agent)) continue;
            ++thinking;
            ++updates.at(agent);
        }
        CHECK(thinking == 3);
    }
    for (const int count : updates) CHECK(count == 2);
}
