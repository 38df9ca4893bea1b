// Tests of sight, hearing, target memory, reaction delay and staggered updates.
#include <array>
#include <vector>

#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/senses/delay_line.hpp"
#include "toroids/ai/senses/hearing.hpp"
#include "toroids/ai/senses/memory.hpp"
#include "toroids/ai/senses/sight.hpp"
#include "toroids/ai/senses/stagger.hpp"
#include "toroids/ai/space/torus.hpp"

using namespace toroids::ai;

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
