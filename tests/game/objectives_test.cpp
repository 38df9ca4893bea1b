// Tests of the raid, escort and relay objectives, and of two-player co-op.
#include "sim/modes/objectives.hpp"

#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

const std::string escort_level = R"(
    objective = "escort"
    target = "freighter"
    player = { at = [300, 400] }
    goal = { at = [1300, 540], radius = 90 }
    ship = [{ type = "freighter", team = "blue", at = [300, 540], route = [[1300, 540]], loop = false }]
)";

}  // namespace

TEST_CASE("a raid is won at its quota, and the enemies who are left do no more harm") {
    TestMatch game(R"(
        objective = "raid"
        target = "depot"
        quota = 2
        player = { at = [200, 200] }
        ship = [{ type = "depot", at = [900, 540] }, { type = "depot", at = [1200, 540], brain = "idle" },
                { type = "raider", at = [1500, 900] }])");
    game.destroy(game.enemy().id);
    CHECK(game.world().progress.done == 1);
    CHECK_FALSE(game.world().progress.outcome);
    game.destroy(game.enemy().id);
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
    game.run(1);
    CHECK(game.world().ships.size() == 1);
}

TEST_CASE("an escortee stops when it is left behind, and an autopilot escorts it to the goal") {
    TestMatch left(escort_level);
    left.finish(60);
    CHECK_FALSE(left.world().progress.outcome);
    CHECK(left.state_of(left.enemy()) == "HeaveTo");

    TestMatch escorted(escort_level, {}, GENERATE("fsm", "novice"));
    escorted.finish(60);
    CHECK(escorted.world().progress.outcome == MatchOutcome::Cleared);
}

TEST_CASE("an escort level is lost when the escortee is destroyed") {
    TestMatch game(escort_level);
    game.destroy(game.enemy().id);
    CHECK(game.world().progress.outcome == MatchOutcome::Lost);
}

TEST_CASE("the autopilots pursue every kind of objective to its end") {
    // With spare lives and an escortee that cannot die, only bad decisions could stop an autopilot.
    const std::string level = GENERATE("campaign/04", "campaign/07", "campaign/09", "campaign/10");
    for (const std::uint64_t seed : test::seeds(2)) {
        TestMatch game(test::shipped_level(level), {.seed = seed}, seed == 1 ? "fsm" : "novice");
        game.seat().lives = 50;
        if (const Ship* escortee = escortee_of(game.world(), game.match.content->level))
            find_by_id(game.world().ships, escortee->id)->health = 10000;
        game.finish(900);  // The novice needs over five minutes for one relay hunt in twenty.
        CAPTURE(level, seed);
        CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
    }
}

TEST_CASE("an objective that could never be met is refused") {
    const auto [level, fault] = GENERATE(table<std::string, std::string>(
        {{"objective = 'raid'\ntarget = 'depot'", "this raid has 0 of its 'target'"},
         {"objective = 'raid'\ntarget = 'depot'\nquota = 2\nship = [{ type = 'depot', at = [900, "
          "500] }, { type = 'depot', team = 'blue', at = [500, 500] }]",
          "this raid has 1 of its 'target'"},
         {"objective = 'escort'\ntarget = 'freighter'\ngoal = { at = [900, 500] }\nship = [{ type "
          "= 'freighter', team = 'blue', at = [300, 500] }]",
          "would never get there"},
         {"objective = 'relay'\nwave = [{ squad = [{ name = 'a' }] }]\nsquad = [{ name = 'a', team "
          "= 'blue', ships = { raider = 2 }, reserves = { raider = 1 } }]",
          "the relays could run out"},
         {"objective = 'raid'", "target"},
         {"objective = 'raid'\ntarget = 'depo'", "depot"},
         {"objective = 'escort'\ntarget = 'freighter'", "needs a [player] and a [goal]"},
         {"objective = 'escort'\ntarget = 'freighter'\ngoal = { at = [900, 500] }",
          "just one ward"},
         {"objective = 'relay'\nwave = [{ ship = [{ type = 'raider' }] }]",
          "the relays could run out"},
         {"quota = 2\nrock = [{ at = [900, 500] }]",
          "only a raid or a relay hunt has a 'quota'"}}));
    CHECK_THROWS_WITH(test::level_from("player = { at = [100, 100] }\n" + level),
                      has_text("test.toml:") && has_text(fault));
}

TEST_CASE("two players have their own ships and scores, and their shots spare each other") {
    TestMatch game(
        "player = { at = [400, 540] }\nrock = [{ at = [1000, 540], size = 1 }, { at = [0, 0] }]",
        {.seats = 2});
    REQUIRE(game.world().ships.size() == 2);
    game.world().ships[0].body.at = game.world().level_point({400, 540});
    game.world().ships[1].body.at = game.world().level_point({600, 540});
    game.run(1, {.fire = true});
    CHECK(game.world().ships[1].health == 3);
    CHECK(game.world().players[0].score == 100);
    CHECK(game.world().players[1].score == 0);
}

TEST_CASE("a partner with no ships left is back for the next wave, unless both are gone") {
    TestMatch game(
        "player = { at = [400, 540], lives = 1 }\n"
        "wave = [{ rock = [{ size = 1 }] }, { rock = [{ size = 1 }] }]",
        {.seats = 2});
    game.run(3);
    game.destroy(game.world().player_ship(PlayerSeat{1})->id);
    game.run(3);
    CHECK_FALSE(game.world().progress.outcome);
    CHECK(game.world().player_ship(PlayerSeat{1}) == nullptr);
    game.world().rocks.clear();
    game.run(5);
    REQUIRE(game.world().player_ship(PlayerSeat{1}) != nullptr);
    for (const PlayerSeat seat : {PlayerSeat{0}, PlayerSeat{1}})
        game.destroy(game.world().player_ship(seat)->id);
    CHECK(game.world().progress.outcome == MatchOutcome::Lost);
}

TEST_CASE("two autopilots play one game under any shift, and each chooses its own upgrades") {
    TestMatch here(test::shipped_level("campaign/06"), {.seats = 2}, "fsm");
    TestMatch there(test::shipped_level("campaign/06"), {.shift = {811, 377}, .seats = 2}, "fsm");
    for (TestMatch* game : {&here, &there}) game->run(30);
    CHECK(hash_of(here.match) == hash_of(there.match));
    for (const PlayerState& player : here.world().players) {
        CHECK(player.score > 0);
        CHECK_FALSE(player.upgrades.empty());
    }
}

TEST_CASE("a level that can no longer be won is lost, and one that still can goes on") {
    const std::string objective =
        GENERATE("objective = 'raid'\ntarget = 'saucer'\n",
                 "objective = 'reach'\ngoal = { at = [900, 200], when = 'kills > 0' }\n");
    const bool has_another = GENERATE(false, true);
    CAPTURE(objective, has_another);
    TestMatch game(
        objective +
        "player.at = [200, 200]\nship = [{ type = 'saucer', at = [1200, 800] }]\n"
        "rules.ships.player.hull.health = 100\n" +
        (has_another ? "trigger = [{ name = 't', after = 900, do = [{ ship = 'saucer' }] }]" : ""));
    while (game.all<event::ShipLeft>().empty()) {
        REQUIRE_FALSE(game.world().progress.outcome);
        game.run(0.1f);
    }
    game.run(1);
    CHECK(game.world().progress.outcome ==
          (has_another ? std::nullopt : std::optional(MatchOutcome::Lost)));
}

TEST_CASE("a goal that a fact has locked for good loses the level") {
    const bool is_unset = GENERATE(false, true);
    TestMatch game(
        std::string("objective = 'reach'\nplayer.at = [200, 200]\n"
                    "goal = { at = [900, 900], when = 'not alarm' }\n"
                    "trigger = [{ name = 't', after = 1, do = [{ set = 'alarm', wait = 900 }") +
        (is_unset ? ", { unset = 'alarm' }] }]" : "] }]"));
    game.run(3);
    CHECK(game.world().progress.outcome ==
          (is_unset ? std::nullopt : std::optional(MatchOutcome::Lost)));
}
