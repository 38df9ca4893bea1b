// Tests of triggers and scripts. The tripwire tests cross a wire in consecutive moves.
#include <array>
#include <string>

#include "random_scene.hpp"
#include "support/catch.hpp"
#include "toroids/ai/staging/script.hpp"
#include "toroids/ai/staging/trigger.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

// Counts the moves that cross the wire, on a path from `before` steps short of `middle` to as many
// steps past it.
int crossings(const Space& space, const Tripwire& wire, Point middle, Vec2 step, int before) {
    int count = 0;
    const auto after = [&](int i) { return space.moved(middle, step * static_cast<float>(i)); };
    for (int i = -before; i < before; ++i) {
        if (crosses(space, {after(i), after(i + 1)}, wire)) ++count;
    }
    return count;
}

// Returns a random step across the wire in either direction, at least 30 degrees off it, and from
// about 0.1 to 130 units long.
Vec2 step_across(RandomScene& scene, const Tripwire& wire) {
    const Angle turn = degrees(scene.random.between(30, 150));
    const float size = std::pow(130.0f, scene.random.between(-0.5f, 1));
    return rotated(unit(wire.line.span), scene.random.chance(0.5f) ? turn : -turn) * size;
}

struct TriggerScriptFixture {
    Torus space{{2000, 1000}};
    Schema schema;
    FlagKey ready = schema.add_flag("ready");
    Condition when_ready{"ready", schema};
    Blackboard facts;
    TriggerState state{.armed = Ticks{10}};
    Script<char> script;
    ScriptRun run;

    SweptMove swept_move(Vec2 from, Vec2 to) const { return {space.point(from), space.point(to)}; }

    // Returns the ticks, from `first` to `last`, on which the trigger fires.
    std::vector<int> firings(const Trigger& trigger, int first, int last,
                             const std::vector<SweptMove>& moves = {}) {
        std::vector<int> ticks;
        for (int tick = first; tick <= last; ++tick) {
            if (poll(space, trigger, state, moves, facts, {tick})) ticks.push_back(tick);
        }
        return ticks;
    }

    // Plays the script. Returns the actions begun, with a dot after each tick.
    std::string play_script(int first, int last) {
        std::string begun;
        for (int tick = first; tick <= last; ++tick) {
            play(script, run, facts, {tick}, [&](char action) { begun += action; });
            begun += '.';
        }
        return begun;
    }
};

}  // namespace

TEST_CASE("a tripwire is crossed exactly once at any speed, even by a move that ends on it") {
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        CAPTURE(seed);
        RandomScene scene(seed, wrap_for(seed / 2), 1000, 2000);
        const Tripwire wire{{scene.point(), scene.vector(50, 600)}};
        const Vec2 step = step_across(scene, wire);
        const Vec2 on_wire = wire.line.span * scene.random.between(0.01f, 0.99f);
        const Vec2 past = seed % 2 == 0 ? Vec2{} : step * scene.random.between(0, 1);
        const auto walk_at = [&](Vec2 place) {
            return crossings(scene.space, wire, scene.space.moved(wire.line.start, place), step, 2);
        };
        REQUIRE(walk_at(on_wire + past) == 1);
        REQUIRE(walk_at(wire.line.span * 1.02f + past) == 0);
        REQUIRE(walk_at(wire.line.span * -0.02f + past) == 0);
    }
}

TEST_CASE("a move from one side of the world to the other crosses the middle unless it wraps") {
    const Wrap wrap = GENERATE(from_range(all_wraps));
    const Space space({1000, 600}, wrap);
    const SweptMove move{space.point({10, 300}), space.point({990, 300})};
    CHECK(crosses(space, move, {{space.point({500, 200}), {0, 200}}}) == !wraps_x(wrap));
    CHECK(crosses(space, move, {{space.point({0, 200}), {0, 200}}}) == wraps_x(wrap));
}

TEST_CASE("a tripwire right round the torus is crossed once, even where its ends meet") {
    const Vec2 winding = GENERATE(Vec2{1, 0}, Vec2{0, -1}, Vec2{1, 1});
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        CAPTURE(winding.x, winding.y, seed);
        RandomScene scene(seed, 1000, 2000);
        const Vec2 size = scene.space.size();
        const Tripwire wire{{scene.point(), {size.x * winding.x, size.y * winding.y}}};
        const Vec2 step = step_across(scene, wire);
        const float share = seed % 3 == 0 ? 0 : scene.random.between(0, 1);
        const Vec2 past = seed % 2 == 0 ? Vec2{} : step * scene.random.between(0, 1);
        const Point middle = scene.space.moved(wire.line.start, wire.line.span * share + past);
        REQUIRE(crossings(scene.space, wire, middle, step, 2) == 1);
    }
}

TEST_CASE_METHOD(TriggerScriptFixture,
                 "a tripwire on the seam counts each lap, and not a flight along it") {
    const Tripwire wire{{space.point({0, 900}), {0, 200}}};
    const float speed = GENERATE(8.0f, 125.0f, -800.0f);
    const int moves = static_cast<int>(4000 / std::abs(speed));
    CHECK(crossings(space, wire, space.point({1000, 50}), {speed, 0}, moves) == 4);
    CHECK_FALSE(crosses(space, swept_move({0, 950}, {0, 50}), wire));
    CHECK_FALSE(crosses(space, swept_move({0, 0}, {0, 0}), wire));
}

TEST_CASE_METHOD(TriggerScriptFixture,
                 "a zone fires for a move inside it, or one that passes right through it") {
    const Trigger zone{.place = Zone{space.point({10, 990}), 50}, .every = Ticks{}};
    const SweptMove miss = swept_move({1700, 45}, {300, 45});
    const auto fires = [&](const std::vector<SweptMove>& moves) {
        return !firings(zone, 10, 10, moves).empty();
    };
    CHECK_FALSE(fires({}));
    CHECK_FALSE(fires({miss}));
    CHECK_FALSE(fires({swept_move({1700, 990}, {1950, 990})}));
    CHECK(fires({miss, swept_move({1700, 35}, {300, 35})}));
    CHECK(fires({swept_move({1990, 10}, {1990, 10})}));
}

TEST_CASE_METHOD(TriggerScriptFixture,
                 "a timer counts from when it is armed, and fires once for each arming") {
    const Trigger timer{.after = {5}};
    CHECK(firings(timer, 10, 40) == std::vector{15});
    CHECK(state.fired == Ticks{15});
    state.armed = Ticks{50};
    CHECK(firings(timer, 50, 80) == std::vector{55});
    state = {};
    CHECK(firings(timer, 0, 40).empty());
}

TEST_CASE_METHOD(TriggerScriptFixture,
                 "a repeating trigger waits its first delay, and then its period") {
    CHECK(firings({.after = {3}, .every = Ticks{10}}, 10, 40) == std::vector{13, 23, 33});
}

TEST_CASE_METHOD(TriggerScriptFixture,
                 "a trigger fires only when its place, time and condition all allow") {
    const Trigger trigger{Tripwire{{space.point({0, 900}), {0, 200}}}, {5}, when_ready};
    const SweptMove over = swept_move({1990, 0}, {10, 0});
    facts.set(ready, true);
    CHECK(firings(trigger, 10, 14, {over}).empty());
    CHECK(firings(trigger, 15, 20, {swept_move({10, 0}, {30, 0})}).empty());
    facts.set(ready, false);
    CHECK(firings(trigger, 21, 25, {over}).empty());
    facts.set(ready, true);
    CHECK(firings(trigger, 26, 30, {over}) == std::vector{26});
}

TEST_CASE_METHOD(TriggerScriptFixture, "a script's steps take no time unless they wait") {
    script.steps = {{'a'}, {'b', {2}}, {std::nullopt, {1}}, {'c'}, {'d', {1}}};
    CHECK(play_script(100, 103) == "ab...cd.");
    CHECK_FALSE(run.is_over(script));
    CHECK(play_script(104, 106) == "...");
    CHECK(run.is_over(script));
}

TEST_CASE_METHOD(TriggerScriptFixture,
                 "a step lasts until its time is up and its condition holds") {
    script.steps = {{'a', {2}, when_ready}, {'b', {3}, when_ready}, {'c'}};
    CHECK(play_script(0, 4) == "a.....");
    facts.set(ready, true);
    CHECK(play_script(5, 8) == "b...c.");
}

TEST_CASE_METHOD(TriggerScriptFixture,
                 "a step's condition is not tested on facts from before the step began") {
    script.steps = {{'a', {}, when_ready}, {'b', {}, when_ready}, {'c'}};
    facts.set(ready, true);
    CHECK(play_script(0, 2) == "a.b.c.");
}

TEST_CASE_METHOD(TriggerScriptFixture,
                 "a loop keeps its period, and goes round at most once a call") {
    script.loops = true;
    CHECK(play_script(0, 1) == "..");
    script.steps = {{'a', {2}}, {'b', {1}}};
    CHECK(play_script(0, 6) == "a..b.a..b.a.");
    script.steps = {{'a'}, {'b'}};
    run = {};
    CHECK(play_script(0, 2) == "ab.ab.ab.");
    CHECK_FALSE(run.is_over(script));
}
