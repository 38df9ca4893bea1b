// Tests of the player's call-outs, and of how the Wingman responds to them.
#include "sim/combat/call_outs.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;

namespace {

// A match in which the player faces east, with a Wingman behind it. The distant rock stops the
// level from ending.
struct WingmanFixture : test::TestMatch {
    WingmanFixture(const std::string& more, std::uint64_t seed)
        : TestMatch(R"(
            player = { at = [1700, 540] }
            [[rock]]
            at = [900, 20]
            [[ship]]
            type = "wingman"
            team = "blue"
            at = [1600, 620]
            )" + more,
                    {.seed = seed}) {
        run(3);
    }

    Ship& wingman() { return enemy(); }

    float wingman_distance() { return world().space.distance(player().body.at, wingman().body.at); }

    void call_out_and_expect_reply() {
        tick({.call_out = true});
        run(4);
        REQUIRE(lines("call_out").size() == 1);
        REQUIRE(lines("wilco").size() == 1);
        CHECK(lines("wilco")[0].began >= lines("call_out")[0].ends);
    }
};

Target call_out_target_among(const std::string& things) {
    test::TestMatch game("objective = 'survive'\nplayer = { at = [1700, 540] }\n" + things);
    return call_out_target(game.world(), *game.match.content, game.player());
}

}  // namespace

TEST_CASE("a call-out targets what the ship points at, across the seam too") {
    const std::string rock = "rock = [{ at = [200, 540] }]\n";
    CHECK(std::holds_alternative<RockId>(call_out_target_among(rock)));
    CHECK(std::holds_alternative<ShipId>(
        call_out_target_among(rock + "ship = [{ type = 'raider', at = [400, 560] }]")));
    CHECK(std::holds_alternative<PickupId>(
        call_out_target_among("pickup = [{ type = 'rapid', at = [100, 520] }]")));
    CHECK(call_out_target_among("rock = [{ at = [1400, 540] }, { at = [1800, 900] }]") == Target{});
    CHECK(call_out_target_among(rock + "wall = [{ points = [[60, 300], [60, 800]] }]") == Target{});
    CHECK(call_out_target_among("ship = [{ type = 'wingman', team = 'blue', at = [100, 540] }]") ==
          Target{});
}

TEST_CASE("the Wingman leaves a far thing alone until it is called out, and then destroys it") {
    const bool is_rock = GENERATE(true, false);
    for (const std::uint64_t seed : test::seeds(10)) {
        CAPTURE(is_rock, seed);
        WingmanFixture game(is_rock ? "[[rock]]\nat = [650, 540]\nsize = 1"
                                    : "[[ship]]\ntype = 'raider'\nbrain = 'idle'\nat = [650, 540]",
                            seed);
        CHECK(game.all<event::WeaponFired>().empty());
        game.call_out_and_expect_reply();
        game.run(8);
        CHECK(game.all<event::RockDestroyed>().size() == (is_rock ? 1U : 0U));
        CHECK(game.all<event::ShipDestroyed>().size() == (is_rock ? 0U : 1U));
        game.run(4);
        CHECK(game.wingman_distance() < 200);
    }
}

TEST_CASE("the Wingman fetches a pickup that is called out, and the player gets its effect") {
    for (const std::uint64_t seed : test::seeds(10)) {
        WingmanFixture game("[[pickup]]\ntype = 'rapid'\nat = [400, 540]", seed);
        game.call_out_and_expect_reply();
        CHECK(game.player().has_boost(PickupKind::Rapid, game.world().now));
        CHECK_FALSE(game.wingman().has_boost(PickupKind::Rapid, game.world().now));
    }
}

TEST_CASE("a call-out with no target recalls the Wingman from a fight") {
    for (const std::uint64_t seed : test::seeds(10)) {
        WingmanFixture game(
            "[[ship]]\ntype = 'raider'\nbrain = 'idle'\nat = [1250, 700]\n"
            "[rules.ships.raider.hull]\nhealth = 100",
            seed);
        REQUIRE_THAT(game.state_of(game.wingman()), has_text("Engage"));
        game.call_out_and_expect_reply();
        CHECK(game.state_of(game.wingman()) == "Return");
        CHECK(game.wingman_distance() < 160);
    }
}

TEST_CASE("the Wingman keeps up with a player at full thrust") {
    WingmanFixture game("", 1);
    game.run(12, {.controls = {.thrust = 1}});
    CHECK(game.wingman_distance() < 350);
}

TEST_CASE("with no Wingman a call-out is said, and nobody answers") {
    test::TestMatch game("player = { at = [100, 100] }\nrock = [{ at = [500, 100] }]", {}, "idle");
    game.tick({.call_out = true});
    game.run(4);
    CHECK(game.lines("call_out").size() == 1);
    CHECK(game.lines("wilco").empty());
}
