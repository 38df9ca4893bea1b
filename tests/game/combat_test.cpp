// Tests of shots, damage, pickups, bombs and score bonuses.
#include <map>

#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

// Returns a match in which the player faces the seam from close by, and Raiders are idle targets.
TestMatch firing_range_with(const std::string& things, std::uint64_t seed = 1) {
    return TestMatch(
        "objective = 'survive'\nplayer = { at = [1800, 540] }\nrules.ships.raider.brain = 'idle'\n"
        "rules.rocks.drop_chance = 0\n" +
            things,
        {.seed = seed});
}

std::string pickup_at_player(const std::string& item) {
    return "pickup = [{ type = '" + item + "', at = [1800, 540] }]\n";
}

constexpr Command firing{.fire = true};

}  // namespace

TEST_CASE("a held trigger fires five a second, and each shot flies for a second") {
    TestMatch game = firing_range_with("");
    game.run(2, firing);
    CHECK(game.seat().shots == 10);
    CHECK(game.world().shots.size() == 5);
}

TEST_CASE("a shot through the seam splits a rock into smaller ones that fly apart") {
    TestMatch game = firing_range_with("rock = [{ at = [200, 540], size = 3 }]");
    game.tick(firing);
    game.run(0.6f);
    const auto& rocks = game.world().rocks;
    REQUIRE(rocks.size() == 2);
    CHECK(rocks[0].size == 2);
    CHECK(rocks[0].body.velocity.y * rocks[1].body.velocity.y < 0);
    CHECK(game.seat().score == 20);
    CHECK(game.seat().hits == 1);
}

TEST_CASE("every rock and fragment has a valid outline with the area of its size") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        TestMatch game = firing_range_with(
            "rock = [{ at = [200, 540], size = 4 }]\nrules.rocks.roughness = "
            "0.4\nrules.rocks.size.1.radius = 8\nrules.rocks.fragments = 3",
            seed);
        for (int round = 0; round < 4; ++round) {
            for (const Rock& rock : game.world().rocks) {
                REQUIRE_FALSE(outline_error(rock.shape.outline));
                REQUIRE(std::sqrt(rock.shape.area / 3.14159f) ==
                        about(game.match.content->assets.rules.rocks.radius.at(
                                  3 - static_cast<std::size_t>(round)),
                              0.1));
                game.world().bombs.push_back({rock.body.at, game.player().identity()});
            }
            game.tick();
        }
        REQUIRE(game.seat().rocks_destroyed == 1 + 3 + 9 + 27);
    }
}

TEST_CASE("the fastest shot does not tunnel through the smallest rock") {
    TestMatch game = firing_range_with(
        "rock = [{ at = [333, 540], size = 1 }]\nrules.ships.player.weapon.speed = 20000");
    game.tick(firing);
    game.tick();
    CHECK(game.world().rocks.empty());
}

TEST_CASE("two hits on one thing in one tick destroy it once and score once") {
    const bool is_ship = GENERATE(false, true);
    TestMatch game = firing_range_with(
        is_ship
            ? "ship = [{ type = 'raider', at = [200, 540] }]\nrules.ships.raider.hull.health = 1"
            : "rock = [{ at = [200, 540], size = 1 }]");
    game.tick(firing);
    game.world().shots.push_back(game.world().shots.front());
    game.run(0.6f);
    CHECK(game.all<event::RockDestroyed>().size() + game.all<event::ShipDestroyed>().size() == 1);
    CHECK(game.seat().score == (is_ship ? 300 : 100));
    CHECK(game.seat().hits == 1);
}

TEST_CASE("a Raider takes three hits, and shots spare team-mates") {
    TestMatch game = firing_range_with(
        "ship = [{ type = 'raider', at = [1900, 540], team = 'blue' }, { type = 'raider', at = "
        "[200, 540] }]\n"
        "rules.ships.player.weapon.kick = 0");
    game.run(2, firing);
    CHECK(game.all<event::ShipHit>().size() == 3);
    REQUIRE(game.world().ships.size() == 2);
    CHECK(game.enemy().team == game.player().team);
    CHECK(game.enemy().health == 3);
}

TEST_CASE("spread fires three, and rapid fires twice as often, each for a time") {
    const auto [item, shots] = GENERATE(std::pair("spread", 15), std::pair("rapid", 10));
    TestMatch game = firing_range_with(pickup_at_player(item));
    game.tick();
    game.run(1, firing);
    CHECK(game.seat().shots == shots);
    game.run(12);
    game.run(1, firing);
    CHECK(game.seat().shots == shots + 5);
}

TEST_CASE("a piercing shot goes through a row, and counts as one hit") {
    TestMatch game =
        firing_range_with(pickup_at_player("pierce") +
                          "rock = [{ at = [50, 540], size = 1 }, { at = [150, 540], size = 1 }, { "
                          "at = [250, 540], size = 1 }]");
    game.tick();
    game.tick(firing);
    game.run(1);
    CHECK(game.seat().rocks_destroyed == 3);
    CHECK(game.seat().hits == 1);
}

TEST_CASE("a repair pickup restores health, and a shield pickup deflects a rock") {
    TestMatch repaired = firing_range_with(pickup_at_player("repair"));
    repaired.player().health = 1;
    repaired.tick();
    CHECK(repaired.player().health == 3);

    TestMatch shielded = firing_range_with(pickup_at_player("shield") +
                                           "rock = [{ at = [100, 540], velocity = [-200, 0] }]");
    shielded.run(2);
    CHECK(shielded.all<event::HitDeflected>().size() == 1);
    CHECK(shielded.player().health == 3);
}

TEST_CASE("a bomb explodes after its fuse, and damages everything in range but its owner") {
    TestMatch game =
        firing_range_with(pickup_at_player("bomb") +
                          "rock = [{ at = [100, 540], size = 1 }, { at = [900, 540], size = 1 }]\n"
                          "ship = [{ type = 'raider', at = [1800, 700], team = 'blue' }]");
    game.run(0.7f);
    CHECK(game.world().rocks.size() == 2);
    game.run(0.2f);
    CHECK(game.world().rocks.size() == 1);
    CHECK(game.enemy().health == 1);
    CHECK(game.player().health == 3);
}

TEST_CASE("a pickup has the same effect for an enemy") {
    TestMatch game = firing_range_with(
        "ship = [{ type = 'raider', at = [60, 540] }]\npickup = [{ type = 'shield', at = [60, 540] "
        "}, { type = 'bomb', at = [60, 540] }]");
    game.tick(firing);
    game.run(1);
    CHECK(game.enemy().health == 3);
    CHECK(game.player().health == 1);
}

TEST_CASE("each way of countering an enemy scores its bonus") {
    TestMatch game = firing_range_with(
        "ship = [{ type = 'raider', at = [60, 540] }]\nrules.ships.raider.hull.health = 1");
    game.enemy().gun.reloading_since = Ticks{};
    game.tick(firing);
    game.run(0.5f);
    CHECK(game.seat().score == 300 + 250);

    TestMatch race =
        firing_range_with(pickup_at_player("rapid") +
                          "ship = [{ type = 'raider', at = [100, 540], velocity = [-100, 0] }]");
    race.tick();
    CHECK(race.seat().score == 200);

    TestMatch duel(
        "player = { at = [1800, 540] }\nship = [{ type = 'raider', at = [100, 540], heading = 180 "
        "}]\nrules.ships.raider.handling.top_speed = 1");
    while (!duel.enemy().gun.wind_up_since) duel.tick();
    duel.tick(firing);
    duel.run(0.6f);
    CHECK(duel.seat().score == 150);
    CHECK(duel.all<event::WeaponFired>().size() == 1);
}

TEST_CASE("a piercing shot hits each thing once, even among parts that overlap") {
    TestMatch game(R"(
        objective = "survive"
        player.at = [500, 500]
        ship = [{ type = "dreadnought", at = [800, 500], brain = "idle" }]
        rules.ships.player.weapon = { interval = 10, pierces = 20 })",
                   {}, "fsm");
    game.run(2);
    std::map<ShipId, int> hits_by_ship;
    for (const auto& hit : game.all<event::ShipHit>()) ++hits_by_ship[hit.ship.ship];
    for (const auto& hit : game.all<event::HitDeflected>()) ++hits_by_ship[hit.ship.ship];
    CHECK(hits_by_ship.size() >= 2);
    for (const auto& [ship, count] : hits_by_ship) CHECK(count == 1);
}
