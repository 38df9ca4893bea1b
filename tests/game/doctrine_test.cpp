// Tests of squad doctrines: the state machines that decide what a squad does.
#include <map>

#include "support/catch.hpp"
#include "support/formation_metrics.hpp"

using namespace toroids;
using test::TestMatch;

TEST_CASE("in a lull a squad screens its collector to a pickup across the seam") {
    for (const std::uint64_t seed : test::seeds(30)) {
        CAPTURE(seed);
        TestMatch game(test::shipped_level("trials/screen"), {.seed = seed});
        const World& world = game.world();
        const ai::Tripwire seam{{world.origin, {0, world.space.size().y}}};
        std::optional<ShipId> collector;
        bool crossed = false;
        float farthest = 0;
        while (!world.pickups.empty() && !world.progress.outcome) {
            collector = game.squad().collector;
            game.tick();
            if (!collector) continue;
            REQUIRE(game.state_of(game.squad()) == "PowerUp");
            const Ship& ship = *find_by_id(world.ships, *collector);
            crossed = crossed || crosses(world.space, {ship.previous_position, ship.body.at}, seam);
            farthest = 0;
            for (const Ship& other : world.ships)
                farthest = std::max(farthest, world.space.distance(ship.body.at, other.body.at));
        }
        REQUIRE(game.all<event::PickupCollected>().size() == 1);
        CHECK(game.all<event::PickupCollected>()[0].ship.ship == collector);
        CHECK(crossed);
        CHECK(test::shape_of(game, game.squad()) == "screen");
        CHECK(farthest < 260);
        // With no known enemy, the screen flies ahead of the collector, which came from the west.
        CHECK(within_angle({1, 0}, game.squad().formation->heading, degrees(45)));
        game.run(5);
        CHECK(game.state_of(game.squad()) == "Travel");
        CHECK(game.squad().formation->posts.size() == 6);
    }
}

TEST_CASE("a squad with an enemy about keeps its screen between that enemy and the collector") {
    TestMatch game(R"(
        player = { at = [1000, 1000] }
        squad = [{ name = "six", ships = { raider = 6 }, at = [300, 300] }]
        pickup = [{ type = "spread", at = [1300, 300] }])");
    game.run(1);
    for (int i = 0; i < to_ticks(4).count; ++i) {
        game.squad().enemy.heard_at(game.player().body.at, game.world().now, {});
        game.tick();
    }
    REQUIRE(game.state_of(game.squad()) == "PowerUp");
    const Space& space = game.world().space;
    const Point collector = find_by_id(game.world().ships, *game.squad().collector)->body.at;
    const Vec2 threat = unit(space.displacement(collector, game.player().body.at));
    for (const std::uint32_t agent : test::slot_holders(game.squad()))
        CHECK(
            dot(space.displacement(
                    collector, find_by_id(game.world().ships, static_cast<ShipId>(agent))->body.at),
                threat) > 0);
}

TEST_CASE("a squad travels in a wedge, and attacks in a line once a member reports the player") {
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(seed);
        TestMatch game(R"(
            player = { at = [1200, 540], lives = 99 }
            squad = [{ name = "wing", ships = { raider = 5 }, at = [300, 540], route = [[1100, 540]], scatter = 30 }])",
                       {.seed = seed});
        game.run(1);
        CHECK(test::shape_of(game, game.squad()) == "wedge");
        CHECK(game.all<event::WindUpStarted>().empty());
        game.run(5);
        CHECK_THAT(game.state_of(game.squad()), has_text("Engage/Line"));
        CHECK(test::shape_of(game, game.squad()) == "line");
        CHECK_FALSE(game.all<event::WeaponFired>().empty());
    }
}

TEST_CASE("a squad leaves a bomb that would catch its own ships") {
    TestMatch game(R"(
        squad = [{ name = "wing", ships = { raider = 5 }, at = [300, 540], route = [[1100, 540]] }]
        pickup = [{ type = "bomb", at = [700, 540] }])");
    game.run(8);
    CHECK(game.world().pickups.size() == 1);
    CHECK(game.state_of(game.squad()) == "Travel");
}

TEST_CASE("in the campaign no squad flickers between shapes") {
    for (const char* level : {"campaign/09", "campaign/05"}) {
        TestMatch game(test::shipped_level(level), {}, "novice");
        game.finish();
        std::map<SquadId, Ticks> last;
        for (const SquadTrace& trace : game.squad_traces) {
            if (!std::holds_alternative<squad_event::FormationChanged>(trace.event)) continue;
            if (last.contains(trace.squad)) CHECK(trace.at - last[trace.squad] >= to_ticks(1));
            last[trace.squad] = trace.at;
        }
        CHECK(last.size() >= 3);
    }
}

TEST_CASE("a message to an escortee that no longer has a mind is dropped") {
    GameContent content = *test::level_from(R"(
        objective = "survive"
        player = { at = [900, 540] }
        squad = [{ name = "friends", ships = { raider = 3 }, team = "blue", at = [500, 540] }])");
    content.assets.brains[*content.assets.brains.find("fsm")].behaviours.front().call = {
        BroadcastToAllies::Kind::Escort};
    TestMatch game(std::make_shared<const GameContent>(content), {}, "fsm");
    game.run(2);
    REQUIRE(game.squad().escortee == game.player().id);
    set_pilot(game.match, PlayerSeat{}, std::nullopt, game.report);
    game.run(4);
    CHECK(test::shape_of(game, game.squad()) == "ring");
}

TEST_CASE("a squad with any ship that has a scoop goes for a pickup when few rocks remain") {
    const std::string ships =
        GENERATE("raider = 3", "stalker = 3", "hunter = 3", "sniper = 3", "sapper = 3",
                 "tender = 2, sniper = 1", "leader = 1, hunter = 2", "sovereign = 1, raider = 2");
    const std::string doctrine = GENERATE("patrol", "guard");
    CAPTURE(ships, doctrine);
    TestMatch game(
        "rock = [{ at = [1700, 950], size = 1 }]\npickup = [{ type = 'rapid', at = [1000, 500] }]\n"
        "squad = [{ name = 's', at = [600, 500], doctrine = '" +
        doctrine + "', ships = { " + ships + " } }]");
    bool entered_power_up = false;
    for (int i = 0; i < to_ticks(20).count && !game.world().pickups.empty(); ++i) {
        game.tick();
        entered_power_up = entered_power_up || game.state_of(game.squad()) == "PowerUp";
    }
    CHECK(entered_power_up);
    CHECK(game.world().pickups.empty());
}
