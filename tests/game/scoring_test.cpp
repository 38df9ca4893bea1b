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
         .owner = {.team = TeamId{max_teams - 1}},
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

namespace {

const std::string short_par =
    "player = { at = [200, 540], lives = 99 }\nrules.score.overtime_after = 8\n";

// Plays on with a player who cannot be hurt, and who shoots everything but the level's target and
// what it has placed.
void stall(TestMatch& game, int seconds) {
    World& world = game.world();
    const LevelDef& level = game.match.content->level;
    const auto shoot = [&](Point at) {
        world.shots.push_back({.mover = {at, {1, 0}, 3},
                               .owner = game.player().identity(),
                               .expires = world.now + Ticks{2}});
    };
    const std::size_t last_placed_id = 1 + level.placed.size();
    for (int i = 0; i < 2 * seconds; ++i) {
        game.player().add_boost(PickupKind::Shield, world.now + to_ticks(2));
        for (const Ship& ship : world.ships) {
            if (index_of(ship.id) > last_placed_id && ship.type != level.target)
                shoot(ship.body.at);
        }
        for (const Rock& rock : world.rocks) {
            if (index_of(rock.id) > last_placed_id) shoot(rock.body.at);
        }
        for (const Mine& mine : world.mines) shoot(mine.at);
        game.run(0.5f);
    }
}

}  // namespace

TEST_CASE("the score of a player who stalls stops growing, whatever keeps coming") {
    const std::string reach =
        "objective = 'reach'\ngoal = { at = [1500, 100], when = 'time > 999' }\n";
    const std::string source = GENERATE_COPY(
        reach + "repeat.growth = 0\nwave = [{ rock = [{}], ship = [{ type = 'raider' }] }]",
        reach + "stock = { renews = true, rock = [{}], ship = [{ type = 'drone' }] }",
        reach + "trigger = [{ name = 't', every = 2, when = 'time > 0', do = [{ rock = 2 }] }]",
        reach +
            "trigger = [{ name = 't', after = 1, do = [{ run = 's' }] }]\n"
            "script = [{ name = 's', loop = true, steps = [{ ship = 'drone', wait = 2 }] }]",
        reach + "ship = [{ type = 'sapper', at = [600, 540] }]",
        std::string("objective = 'raid'\ntarget = 'matriarch'\n"
                    "ship = [{ type = 'matriarch', at = [900, 540] }]"),
        std::string("objective = 'endless'\nrock = [{ at = [1500, 100] }]\n"
                    "wave = [{ rock = [{}] }]\nrules.director.interval = 2\n"
                    "tactic = [{ name = 'raid', ship = [{ type = 'raider' }] }]"));
    CAPTURE(source);
    TestMatch game(short_par + source);
    stall(game, 25);
    const std::int64_t score = game.seat().score;
    const auto count_destroyed = [&] {
        return game.all<event::ShipDestroyed>().size() + game.all<event::RockDestroyed>().size() +
               game.all<event::BombExploded>().size();
    };
    const std::size_t destroyed = count_destroyed();
    stall(game, 40);
    CHECK(count_destroyed() > destroyed);
    CHECK(game.seat().score == score);
}

TEST_CASE("a slow player is paid in full for what the level brings once") {
    TestMatch game(short_par + R"(rules.score.highest = 1
        rules.rocks.drop_chance = 0
        wave = [{ rock = [{ size = 2, delay = 12 }] }, { rock = [{ size = 1 }] }]
        trigger = [{ name = "t", after = 50, do = [{ rock = 1 }] }])");
    game.run(25);
    stall(game, 30);
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
    CHECK(game.seat().score == (50 + 2 * 100) + 500 + 100 + 100);
}

TEST_CASE("an endless level pays for as long as its waves are cleared, and so does a survival") {
    const std::string source =
        GENERATE("objective = 'endless'\nrepeat.growth = 0\nwave = [{ rock = [{ size = 1 }] }]",
                 "objective = 'survive'\nstock = { renews = true, rock = [{ size = 1 }] }");
    TestMatch game(short_par + source);
    stall(game, 25);
    const std::int64_t score = game.seat().score;
    stall(game, 10);
    CHECK(game.seat().score > score);
}
