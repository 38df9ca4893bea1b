// Tests of the score multiplier, near misses and extra lives.
#include "sim/modes/scoring.hpp"

#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

TestMatch scoring_range(const std::string& things = "") {
    return TestMatch(
        "objective = 'survive'\ntime_limit = 600\nplayer = { at = [200, 540] }\n"
        "rules.rocks.drop_chance = 0\n" +
        things);
}

// Sends an enemy shot west past the player, with a distance of `miss` between their centres.
void shoot_past(TestMatch& game, float miss, const Command& command = {}) {
    game.world().shots.push_back(
        {.mover = {game.world().level_point({400, 540 + miss}), {-600, 0}, 4},
         .owner = {.team = TeamId{255}},
         .expires = game.world().now + Ticks{60}});
    game.run(0.6f, command);
}

}  // namespace

TEST_CASE("a kill at close quarters builds the multiplier, and one from afar does not") {
    const int distance = GENERATE(150, 700);
    TestMatch game =
        scoring_range(fmt::format("rock = [{{ at = [{}, 540], size = 1 }}]", 200 + distance));
    game.run(1, {.fire = true});
    CHECK(game.seat().score == 100);
    CHECK((game.seat().heat > 0) == (distance == 150));
}

TEST_CASE("a near miss counts once, and not from afar or behind a shield") {
    TestMatch game = scoring_range();
    shoot_past(game, 200);
    shoot_past(game, 55, {.ability = ShipAbility::Shield});
    CHECK(game.seat().heat == 0);
    shoot_past(game, 55);
    CHECK(game.seat().heat == test::shipped_assets().rules.score.graze);
}

TEST_CASE("the multiplier scales the score, is halved by a hit, and decays over time") {
    TestMatch game = scoring_range("rock = [{ at = [900, 540], size = 1 }]");
    game.seat().heat = 4.5f;
    game.run(1, {.fire = true});
    CHECK(game.seat().score == 500);
    shoot_past(game, 0);
    CHECK(game.seat().multiplier() == 3);
    game.run(15);
    CHECK(game.seat().multiplier() == 1);
}

TEST_CASE("extra lives come at ever longer intervals") {
    TestMatch game = scoring_range("rules.score.extra_life = 1000");
    for (const auto& [score, lives] :
         {std::pair(999, 3), {1000, 4}, {2999, 4}, {3000, 5}, {6000, 6}}) {
        game.seat().score = score;
        game.run(0.1f);
        CHECK(game.seat().lives == lives);
    }
}
