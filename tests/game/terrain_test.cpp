// Tests of how walls, gates, currents and nebulae affect the simulation and the AI.
#include <fmt/format.h>

#include <set>

#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

// A level with two rooms, each wrapping round the torus vertically. One wall lies on the seam.
const std::string two_rooms = R"(
    objective = "survive"
    wall = [{ points = [[0, 0], [0, 1080]] }, { points = [[960, 0], [960, 1080]] }]
)";

bool is_in_east_room(const World& world, Point at) { return world.level_coordinates(at).x > 960; }

}  // namespace

TEST_CASE("a wall on the seam stops a ship at any speed, and hurts only at a high one") {
    const float speed = GENERATE(100.0f, 420.0f, 2400.0f);
    TestMatch game(two_rooms +
                   fmt::format("player = {{ at = [1830, 540], velocity = [{}, 30] }}", speed));
    game.run(2);
    CHECK(is_in_east_room(game.world(), game.player().body.at));
    const auto hits = game.all<event::ShipHit>();
    CHECK(hits.empty() == (speed < 300));
    for (const auto& hit : hits)
        CHECK((hit.damage.cause == DamageCause::Wall && hit.damage.damage == 1));
}

TEST_CASE("shots, blasts, rocks and pickups stay on their own side of a wall") {
    TestMatch game(two_rooms + R"(
        player = { at = [1860, 540] }
        rock = [{ at = [110, 540] }, { at = [1700, 100], velocity = [200, 0], size = 1 }]
        pickup = [{ type = "bomb", at = [1860, 540] }, { type = "rapid", at = [1800, 900], velocity = [300, 0] }]
        rules.pickups.bomb.radius = 200)");
    game.run(4, {.fire = true});
    REQUIRE(game.all<event::BombExploded>().size() == 1);
    CHECK(game.all<event::RockDestroyed>().empty());
    CHECK(is_in_east_room(game.world(), game.world().rocks.at(1).body.at));
    CHECK(is_in_east_room(game.world(), game.world().pickups.at(0).mover.at));
}

TEST_CASE("nothing spawns, respawns or jumps where the player could not have flown") {
    for (const std::uint64_t seed : test::seeds(10)) {
        TestMatch game(two_rooms + R"(
            player = { at = [1400, 540], lives = 99 }
            hulk = [{ at = [1600, 1000], size = [300, 300] }]
            squad = [{ name = "wing", ships = { raider = 5 } }]
            wave = [{ rock = [{ size = 2, count = 5 }], squad = [{ name = "wing" }], pickup = [{ type = "repair", count = 3 }] }])",
                       {.seed = seed});
        game.run(30, {.ability = ShipAbility::Hyperspace});
        const World& world = game.world();
        std::vector<Point> places;
        for (const auto& mark : game.all<event::SpawnWarningShown>()) places.push_back(mark.at);
        for (const auto& jump : game.all<event::HyperspaceJumped>()) places.push_back(jump.to);
        REQUIRE(places.size() > 15);
        for (const Point at : places) {
            CAPTURE(seed, world.level_coordinates(at).x, world.level_coordinates(at).y);
            CHECK(is_in_east_room(world, at));
            CHECK_FALSE(world.level_map->hulks[0].contains(world.space, at));
            CHECK(ai::clearance_at(world.space, at, world.level_map->walls()) > 15);
        }
    }
}

TEST_CASE("a current across the seam cannot be flown up, and speeds a ship down it") {
    const std::string level = R"(
        objective = "survive"
        current = [{ from = [1870, 540], to = [1970, 540], width = 100 }]
    )";
    TestMatch up(level + "player = { at = [500, 540], heading = 180, velocity = [-430, 0] }");
    for (int i = 0; i < to_ticks(5).count; ++i) {
        up.tick({.controls = {.thrust = 1}});
        REQUIRE(up.world()
                    .space.displacement(up.world().level_point({1870, 540}), up.player().body.at)
                    .x > 0);
    }
    TestMatch down(level + "player = { at = [1850, 540] }");
    down.run(0.4f);
    CHECK(down.player().body.velocity.x > 240);
}

TEST_CASE("a wall or a nebula hides the player from a Raider, but a thin edge of cloud does not") {
    const auto is_seen = [](const std::string& terrain) {
        TestMatch game(terrain + R"(
            player = { at = [150, 540] }
            ship = [{ type = "raider", at = [1700, 540] }])");
        game.run(0.4f);
        return game.match.minds.at(0).perception.enemy.seen.has_value();
    };
    CHECK(is_seen(""));
    CHECK_FALSE(is_seen("wall = [{ points = [[0, 300], [0, 800]] }]"));
    CHECK_FALSE(is_seen("nebula = [{ at = [0, 540], radius = 120 }]"));
    CHECK(is_seen("nebula = [{ at = [0, 655], radius = 120 }]"));
}

TEST_CASE("a Raider that hears the player through a wall comes round by the gate") {
    for (const std::uint64_t seed : test::seeds(10)) {
        TestMatch game(two_rooms + R"(
            gate = [{ at = [0, 0] }]
            player = { at = [1700, 540], heading = 90, lives = 99 }
            ship = [{ type = "raider", at = [200, 540] }])",
                       {.seed = seed});
        game.run(8, {.fire = true});
        const auto shots = game.all<event::WeaponFired>();
        const auto first =
            std::ranges::find_if(shots, [](const auto& shot) { return !shot.ship.seat; });
        REQUIRE(first != shots.end());
        CHECK(is_in_east_room(game.world(), first->at));
    }
}

TEST_CASE("a ship that cannot reach a waypoint goes on to the next") {
    TestMatch game(two_rooms + R"(
        ship = [{ type = "stalker", at = [300, 200], route = [[1400, 540], [600, 800]], loop = false }]
        squad = [{ name = "wing", ships = { raider = 3 }, at = [400, 500], route = [[1400, 540], [300, 900]], loop = false }])");
    game.run(15);
    CHECK(game.world().space.distance(game.enemy().body.at, game.world().level_point({600, 800})) <
          80);
    CHECK(game.world().space.distance(game.squad().formation->anchor.at,
                                      game.world().level_point({300, 900})) < 80);
}

TEST_CASE("an unreachable waypoint is seldom searched for, and is given up on the largest map") {
    TestMatch last(
        two_rooms +
        "squad = [{ name = 'a', ships = { raider = 3 }, at = [400, 500], route = [[1400, 540]] }]");
    std::set<Ticks> plans;
    for (int i = 0; i < to_ticks(10).count; ++i) {
        last.tick();
        plans.insert(last.squad().formation->navigator.planned_at);
    }
    CHECK(plans.size() <= 6);

    TestMatch wide(R"(
        size = [5000, 5000]
        wall = [{ points = [[900, 900], [1100, 900], [1100, 1100], [900, 1100], [900, 900]] }]
        ship = [{ type = "stalker", at = [700, 1000], route = [[1000, 1000], [400, 1000]], loop = false }])");
    wide.run(12);
    CHECK(wide.world().space.distance(wide.enemy().body.at, wide.world().level_point({400, 1000})) <
          80);
}

TEST_CASE("waves spawn in a small room of a large arena, and a stub of wall does no harm") {
    const auto level = test::level_from(R"(
        size = [4000, 4000]
        wall = [{ points = [[0, 0], [300, 0], [300, 300], [0, 300], [0, 0]] }, { points = [[1500, 0], [1500, 600]] }]
        gate = [{ at = [1500, 113], width = 200 }]
        player = { at = [60, 60] }
        wave = [{ rock = [{ size = 1, count = 3 }] }])");
    TestMatch game(level);
    game.run(0.5f);
    REQUIRE(game.all<event::SpawnWarningShown>().size() == 3);
    for (const auto& mark : game.all<event::SpawnWarningShown>()) {
        const Vec2 at = game.world().level_coordinates(mark.at);
        CHECK(std::max(at.x, at.y) < 300);
    }
}

TEST_CASE("the autopilots find their way through three gates, and not up the current") {
    const std::string pilot = GENERATE("fsm", "novice");
    for (const std::uint64_t seed : test::seeds(30)) {
        CAPTURE(pilot, seed);
        TestMatch game(test::shipped_level("trials/maze"), {.seed = seed}, pilot);
        game.finish();
        CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
        CHECK(game.seat().deaths == 0);
    }
}

TEST_CASE("the autopilot goes through a gate to a rock that it cannot shoot from where it is") {
    TestMatch game(R"(
        wall = [{ points = [[0, 0], [0, 1080]] }, { points = [[960, 0], [960, 1080]] }]
        gate = [{ at = [960, 100] }]
        player = { at = [800, 600] }
        rock = [{ at = [1100, 600], size = 1 }])",
                   {}, "fsm");
    game.finish(20);
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
    CHECK(game.seat().shots < 10);
}

TEST_CASE("fsm clears each campaign level with terrain, and an idle player clears none") {
    const std::string level = GENERATE("campaign/03", "campaign/09", "campaign/05");
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(level, seed);
        TestMatch flown(test::shipped_level(level), {.seed = seed}, "fsm");
        flown.finish();
        CHECK(flown.world().progress.outcome == MatchOutcome::Cleared);
        TestMatch idle(test::shipped_level(level), {.seed = seed}, "idle");
        idle.finish();
        REQUIRE(idle.world().progress.outcome);
        CHECK(idle.world().progress.outcome != MatchOutcome::Cleared);
    }
}

TEST_CASE("a beacon names the sector that is nearest to it, across the seam too") {
    const auto content = test::level_from(
        R"(beacon = [{ name = "Edge", at = [100, 540] }, { name = "Middle", at = [1100, 540] }])");
    const LevelMap& map = content->level.map;
    CHECK(*map.sector_at(map.space().point({1700, 540})) == "Edge");
    CHECK(*map.sector_at(map.space().point({1500, 540})) == "Middle");
}

TEST_CASE("no barrel fires from beyond a wall, and no fragment starts there") {
    TestMatch game(R"(
        objective = "survive"
        wall = [{ points = [[300, 570], [1500, 570]], thickness = 8 }]
        player = { at = [500, 538], heading = 0 }
        rock = [{ at = [900, 535], size = 2 }]
        rules.rocks.size = { 1.radius = 60, 2.radius = 25 }
        rules.ships.player.weapon = { barrels = 6, interval = 10 })");
    game.run(1, {.fire = true});
    const auto is_above = [&](const auto& event) {
        return game.world().level_coordinates(event.at).y < 566;
    };
    CHECK(game.all<event::WeaponFired>().size() == 6);
    CHECK(std::ranges::all_of(game.all<event::WeaponFired>(), is_above));
    CHECK(game.all<event::RockSpawned>().size() == 3);
    CHECK(std::ranges::all_of(game.all<event::RockSpawned>(), is_above));
}

TEST_CASE("a long detour is found in the largest arena that may have walls") {
    TestMatch game(R"(
        size = [8000, 8000]
        objective = "reach"
        wall = [{ points = [[0, 0], [0, 4000], [0, 8000]] }, { points = [[0, 0], [4000, 0], [8000, 0]] },
                { points = [[4000, 0], [4000, 3500], [4000, 7000]] }]
        player.at = [3700, 500]
        goal.at = [4300, 500])",
                   {}, "fsm");
    game.finish(200);
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
}
