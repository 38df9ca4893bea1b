// The fixed timestep, and the governor that lowers render quality when frames are slow.
#include "client/render/render_quality.hpp"
#include "client/window/fixed_timestep.hpp"
#include "support/catch.hpp"

using namespace toroids;

TEST_CASE("the game runs at one speed on any display, and the picture moves evenly") {
    const int hertz = GENERATE(30, 60, 144, 240);
    FixedTimestep timestep;
    int ticks = 0;
    for (int frame = 1; frame <= 10 * hertz; ++frame) {
        ticks += timestep.advance(1.0 / hertz);
        const float shown = to_seconds({ticks}) - timestep.lag();
        REQUIRE(shown + tick_seconds == about(static_cast<double>(frame) / hertz, 1e-4));
    }
    CHECK(ticks == about(600, 1));
}

TEST_CASE("a long stall is not caught up") {
    FixedTimestep timestep;
    CHECK(timestep.advance(30) <= 6);
    CHECK(timestep.advance(1.0 / 60) <= 1);
}

TEST_CASE("a hit-stop freezes game time for 40 ms") {
    FixedTimestep timestep;
    timestep.hit_stop();
    CHECK(timestep.advance(0.039) == 0);
    CHECK(timestep.advance(0.02) == 1);
}

TEST_CASE("quality falls when frames are often nearly late, and rises when the load is low") {
    QualityGovernor governor;
    const auto frames = [&](int count, double load) {
        for (; count > 0; --count) governor.record_load(load);
        return governor.level();
    };
    CHECK(frames(30, 3) == 0);  // start-up
    frames(1, 50);
    CHECK(frames(599, 0.65) == 0);
    CHECK(frames(7, 0.9) == 1);
    CHECK(frames(600, 0.6) == 1);
    CHECK(frames(660, 0.3) == 0);
    CHECK(frames(6000, 3) == quality_levels.size() - 1);
}

TEST_CASE("a covered window's long wait to present costs no quality, and a slow GPU's does") {
    const bool has_focus = GENERATE(false, true);
    QualityGovernor governor;
    for (int i = 0; i < 600; ++i)
        governor.record_load(frame_load(
            {.before_presenting = 0.2, .total = 3, .has_vsync = true, .has_focus = has_focus}));
    CHECK(governor.level() == (has_focus ? quality_levels.size() - 1 : 0));
}

TEST_CASE("however often quality has fallen, it recovers fully within a minute of low load") {
    QualityGovernor governor;
    for (int round = 0; round < 10; ++round) {
        for (int i = 0; i < 120; ++i) governor.record_load(3);
        REQUIRE(governor.level() > 0);
        int frames = 0;
        for (; governor.level() > 0; ++frames) governor.record_load(0.2);
        REQUIRE(frames < 60 * ticks_per_second);
    }
}
