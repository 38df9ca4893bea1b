// Tests of arena capacity: spawns that do not fit are queued. `./run bench capacity` times the same
// levels.
#include <set>

#include "support/catch.hpp"
#include "support/crowded_levels.hpp"
#include "support/soak.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using test::TestMatch;

TEST_CASE("no stress level takes the world past its entity limits") {
    const auto levels = test::crowded_levels();
    for (const std::uint64_t seed : test::seeds(levels.size())) {
        const auto& [name, toml] = levels[levels.size() - seed];
        CAPTURE(name);
        Match match = TestMatch(toml, {.seed = seed}, "fsm").match;
        const World& world = match.world;
        TickReport report;
        for (int i = 0; i < 2 * ticks_per_second; ++i) {
            REQUIRE(world.rocks.size() <= 760);
            REQUIRE(world.ships.size() <= 320);
            REQUIRE(world.pickups.size() <= 301);
            REQUIRE(world.shots.size() <= 1250);
            report.clear();
            tick(match, {}, report);
        }
        CHECK(test::is_finite(world));
    }
}

TEST_CASE("spawns that do not fit are queued, and appear when there is room") {
    const bool is_piled = GENERATE(false, true);
    std::string rocks = is_piled ? "rock = [" : "stock.rock = [{ count = 200 }";
    for (int i = 0; is_piled && i < 200; ++i) rocks += "{ at = [300, 300] },\n";
    TestMatch game(rocks + "]\nplayer = { at = [960, 540], lives = 99 }\n");
    const std::size_t at_first = game.world().rocks.size();
    CHECK(at_first < (is_piled ? 7U : 150U));
    CHECK(at_first + game.world().pending_spawns.size() == 200);

    std::size_t spawned = 0;
    for (int second = 0; second < 60 && !game.world().progress.outcome; ++second) {
        spawned += std::exchange(game.world().rocks, {}).size();
        game.run(1);
    }
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
    CHECK(std::ranges::count(game.all<event::RockSpawned>(), false,
                             &event::RockSpawned::fragment) == 200);
    CHECK(spawned > 150);
}

TEST_CASE("a crowd of rocks, or of one team, does not stop another team from spawning") {
    TestMatch game(
        "stock.rock = [{ count = 1000 }]\nstock.ship = [{ type = 'drone', count = 1000 }, "
        "{ type = 'drone', team = 'green', count = 20 }]");
    CHECK(std::ranges::count(game.world().ships, TeamId{1}, &Ship::team) == 20);
    CHECK(game.world().ships.size() > 100);
}

TEST_CASE("allies that wait for capacity delay neither a wave nor a win") {
    const std::string allies =
        "player.at = [960, 540]\nstock.ship = [{ type = 'drone', team = 'blue', count = 400, brain "
        "= 'idle' }]\nrules.ships.drone.hull.health = 10000\n";
    TestMatch game(allies + "wave = [{ ship = [{ type = 'raider' }] }]");
    game.run(3);
    REQUIRE(
        std::ranges::any_of(game.world().pending_spawns, &PendingSpawn::is_waiting_for_capacity));
    CHECK(game.world().progress.waves_started == 1);
    CHECK_FALSE(game.world().progress.outcome);
    const Ship& raider = game.world().ships.back();
    REQUIRE(game.type_of(raider) == "raider");
    game.destroy(raider.id);
    game.run(1);
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
}

TEST_CASE("rocks that wait for room count towards a wave's when_left") {
    const int when_left = GENERATE(199, 200);
    TestMatch game(
        "player = { at = [960, 540], lives = 99 }\nstock.rock = [{ count = 200 }]\n"
        "wave = [{ ship = [{ type = 'raider' }], when_left = " +
        std::to_string(when_left) + " }]");
    game.run(0.05f);
    REQUIRE(game.world().rocks.size() < 199);
    CHECK(game.world().progress.waves_started == when_left - 199);
}

TEST_CASE("a few rocks may start on one spot, and a queued rock keeps its velocity") {
    std::string rocks = "rock = [";
    for (int i = 0; i < 7; ++i) rocks += "{ at = [300, 300], velocity = [0, 77], size = 1 },\n";
    TestMatch game(rocks + "]");
    CHECK(game.world().rocks.size() == 6);
    game.world().rocks.clear();
    game.run(2);
    REQUIRE(game.world().rocks.size() == 1);
    CHECK(game.world().rocks[0].body.velocity == Vec2{0, 77});
}

TEST_CASE("a small arena holds a few ships, however large") {
    TestMatch game(
        "size = [400, 300]\nship = [{ type = 'dreadnought', at = [250, 150] }, "
        "{ type = 'raider', at = [50, 250] }]");
    CHECK(game.world().pending_spawns.empty());
}

TEST_CASE("every script gets to run when scripts exceed the budget of a tick") {
    std::string triggers = "trigger = [\n";
    for (int i = 0; i < 20; ++i) {
        triggers += "{ name = 't" + std::to_string(i) + "', every = 0, do = [";
        for (int step = 0; step < 150; ++step) triggers += "{ set = 'busy' }, ";
        triggers += "{ bark = '" + std::to_string(i) + "' }] },\n";
    }
    TestMatch game(triggers + "]");
    game.run(1);
    std::set<std::string> heard;
    for (const auto& bark : game.all<event::ScriptLineSaid>()) heard.insert(bark.text);
    CHECK(heard.size() == 20);
    CHECK(std::ssize(game.all<event::ScriptLineSaid>()) < 4L * ticks_per_second);
}
