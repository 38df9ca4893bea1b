// Tests of the player's ship: handling, shield, collisions with rocks, and hyperspace.
#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

constexpr const char* alone = "objective = 'survive'\nplayer = { at = [960, 540] }\n";
constexpr Command shielding{.ability = ShipAbility::Shield};

}  // namespace

TEST_CASE("the player turns 250 degrees a second, is at top speed in 1.5 s, and drifts to rest") {
    TestMatch game(alone);
    game.run(0.5f, {.controls = {.turn = 1}});
    CHECK(game.player().body.angle.in_degrees() == about(125, 0.1));
    game.run(1.5f, {.controls = {.thrust = 1}});
    CHECK(length(game.player().body.velocity) == about(430, 1));
    game.run(10);
    CHECK(length(game.player().body.velocity) < 5);
}

TEST_CASE("the hull decides which controls work, and controls are clamped") {
    TestMatch game(alone);
    game.run(1, {.controls = {.thrust = NAN, .strafe = 1}, .aim = degrees(90), .fire = true});
    CHECK(game.player().body.velocity == Vec2{});
    CHECK(game.all<event::WeaponFired>().at(0).bearing.radians == 0);
    game.run(0.5f, {.controls = {.turn = 50}});
    CHECK(game.player().body.angle.in_degrees() == about(125, 0.1));
}

TEST_CASE("a level overrides handling, weapon and rock rules") {
    TestMatch game(std::string(alone) + R"(
        rock = [{ at = [1200, 540], size = 2 }]
        rules.rocks = { fragments = 3, roughness = 0, size.1.radius = 9 }
        rules.ships.player = { handling.turn = 90, weapon.interval = 0.5 })");
    game.run(0.4f, {.fire = true});
    REQUIRE(game.world().rocks.size() == 3);
    CHECK(game.world().rocks[0].shape.radius == 9);
    CHECK(game.seat().shots == 1);
    game.run(1, {.controls = {.turn = 1}});
    CHECK(game.player().body.angle.in_degrees() == about(90, 0.1));
}

TEST_CASE("the shield lasts 3 s, does not flicker when empty, and recharges") {
    TestMatch game(alone);
    game.run(2.9f, shielding);
    CHECK(game.player().shield.raised);
    game.run(6, shielding);
    CHECK_FALSE(game.player().shield.raised);
    CHECK(game.all<event::ShieldRaised>().size() == 1);
    game.run(5);
    CHECK(game.player().shield.charge == 1);
    game.tick(shielding);
    CHECK(game.player().shield.raised);
}

TEST_CASE("a rock damages by impact speed, pushes the ship, and is deflected by the shield") {
    const auto health_after = [](int speed, const Command& command) {
        TestMatch game(alone +
                       ("rock = [{ at = [860, 540], size = 2, velocity = [" +
                        std::to_string(speed) + ", 0] }]\n") +
                       "rules.rocks = { roughness = 0, top_speed = 900 }");
        game.run(2, command);
        CHECK(length(game.player().body.velocity) > 5);
        return game.player().health;
    };
    CHECK(health_after(30, {}) == 3);
    CHECK(health_after(150, {}) == 2);
    CHECK(health_after(700, {}) == 1);
    CHECK(health_after(700, shielding) == 3);
}

TEST_CASE("hyperspace moves the ship away, stops it, and must cool down") {
    TestMatch game(alone);
    game.run(1, {.controls = {.thrust = 1}});
    game.run(4.9f, {.ability = ShipAbility::Hyperspace});
    const auto jumps = game.all<event::HyperspaceJumped>();
    REQUIRE(jumps.size() == 1);
    CHECK(game.world().space.distance(jumps[0].from, game.player().body.at) > 200);
    game.run(0.2f, {.ability = ShipAbility::Hyperspace});
    CHECK(game.all<event::HyperspaceJumped>().size() == 2);
}
