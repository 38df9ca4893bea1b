// Tests of a level's progress: waves, spawning, lives, and the conditions that end it.
#include "support/catch.hpp"
#include "support/test_match.hpp"
#include "toroids/ai/space/prediction.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

int clears_of_50(const std::string& level, const std::string& pilot) {
    const auto content = test::shipped_level(level);
    int clears = 0;
    for (std::uint64_t seed = 1; seed <= 50; ++seed) {
        TestMatch game(content, {.seed = seed}, pilot);
        game.finish();
        clears += game.world().progress.outcome == MatchOutcome::Cleared ? 1 : 0;
    }
    return clears;
}

void kill_player(TestMatch& game) {
    game.player().health = 1;
    game.player().boosted_until = {};
    game.world().shots.push_back({.mover = {game.player().body.at, {1, 0}, 3},
                                  .owner = {.team = TeamId{9}},
                                  .expires = game.world().now + Ticks{2}});
    game.tick();
}

}  // namespace

TEST_CASE("over 50 seeds fsm clears the first level, and idle does not", "[many-plays]") {
    CHECK(clears_of_50("campaign/01", "fsm") >= 45);
    CHECK(clears_of_50("campaign/01", "idle") <= 2);
}

TEST_CASE("placed entities exist at tick 0, unshielded, and nothing else ever spawns") {
    TestMatch game(R"(objective = "survive"
        time_limit = 100
        player = { at = [100, 100] }
        rock = [{ at = [900, 200] }]
        pickup = [{ type = "shield", at = [60, 900] }])");
    CHECK_FALSE(game.player().is_shielded({}));
    CHECK(length(game.world().level_coordinates(game.world().rocks.at(0).body.at) -
                 Vec2{900, 200}) < 0.01f);
    game.finish();
    CHECK(game.world().now == to_ticks(100));
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
    CHECK(game.world().last_id == 3);
    CHECK(game.world().pickups.size() == 1);
}

TEST_CASE("a level to clear ends when it is clear, or when its time runs out") {
    const std::string level =
        "time_limit = 5\nplayer = { at = [100, 100] }\nrock = [{ at = [400, 100], size = 1 }]";
    TestMatch won(level, {}, "fsm");
    won.finish();
    CHECK(won.world().progress.outcome == MatchOutcome::Cleared);
    CHECK(won.world().progress.winner == TeamId{0});
    TestMatch late(level);
    late.finish();
    CHECK(late.world().progress.outcome == MatchOutcome::Timeout);
}

TEST_CASE(
    "a death costs a life, and the next ship is marked, shielded and somewhere that stays clear") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        // A rock will be on the start position when the ship respawns.
        TestMatch game(
            "player = { at = [100, 100], lives = 2 }\nrock = [{ at = [400, 100], velocity = [-80, "
            "0], size = 4 }]",
            {.seed = seed});
        kill_player(game);
        REQUIRE(game.seat().lives == 1);
        while (!game.world().player_ship(PlayerSeat{})) game.tick();
        REQUIRE(game.world().now - game.all<event::SpawnWarningShown>().at(0).tick == to_ticks(1));
        const Rock& rock = game.world().rocks.at(0);
        REQUIRE(length(ai::closest_approach(game.world().space, {game.player().body.at},
                                            rock.mover(), 4)
                           .offset) > rock.shape.radius + 100);
        game.run(2.9f);
        REQUIRE(game.player().is_shielded(game.world().now));
        kill_player(game);
        REQUIRE(game.world().progress.outcome == MatchOutcome::Lost);
        REQUIRE(game.seat().deaths == 2);
    }
}

TEST_CASE("every spawn is marked a second ahead, and never appears on the player") {
    const auto content = test::shipped_level("endless");
    int arrivals = 0;
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        TestMatch game(content, {.seed = seed}, "fsm");
        const auto check = [&](Point at) {
            const auto marks = game.all<event::SpawnWarningShown>();
            const auto mark = std::ranges::find(marks, at, &event::SpawnWarningShown::at);
            REQUIRE(mark != marks.end());
            REQUIRE(game.world().now - mark->tick >= to_ticks(1));
            if (const Ship* player = game.world().player_ship(PlayerSeat{}))
                REQUIRE(game.world().space.distance(at, player->body.at) > 120);
            ++arrivals;
        };
        while (game.world().now < to_ticks(90)) {
            game.tick();
            for (const Event& event : game.report.events) {
                if (const auto* rock = std::get_if<event::RockSpawned>(&event);
                    rock && !rock->fragment)
                    check(rock->at);
                if (const auto* ship = std::get_if<event::ShipSpawned>(&event);
                    ship && content->level.is_hostile(ship->ship.team))
                    check(ship->at);
            }
        }
    }
    CHECK(arrivals > 80);
}

TEST_CASE("a mark that the player flies onto moves away") {
    TestMatch game("player = { at = [100, 100] }\nwave = [{ rock = [{}] }]");
    game.run(0.5f);
    game.player().body.at = *game.world().pending_spawns.at(0).mark;
    game.run(1.2f);
    CHECK(game.world().rocks.empty());
    game.run(0.5f);
    CHECK(game.world().space.distance(game.world().rocks.at(0).body.at, game.player().body.at) >
          300);
}

TEST_CASE("an endless level repeats its last waves, larger each time") {
    TestMatch game(R"(objective = "endless"
        player = { at = [100, 100] }
        repeat = { waves = 2, growth = 1 }
        wave = [{ rock = [{ count = 1 }] }, { rock = [{ count = 2 }] }, { rock = [{ count = 3 }] }])");
    std::vector<std::size_t> sizes;
    for (int wave = 0; wave < 7; ++wave) {
        game.tick();
        sizes.push_back(game.world().pending_spawns.size());
        game.world().pending_spawns.clear();
    }
    CHECK(sizes == std::vector<std::size_t>{1, 2, 3, 4, 6, 6, 9});
}

TEST_CASE("clearing a wave scores a bonus and repairs one hit") {
    TestMatch game(
        "player = { at = [100, 100] }\nrock = [{ at = [400, 100], size = 1 }]\nwave = [{ rock = "
        "[{}] }]");
    game.player().health = 1;
    game.run(1, {.fire = true});
    CHECK(game.seat().score == 100 + 500);
    CHECK(game.player().health == 2);
}

TEST_CASE("in a stalemate, a still rock and an unaware Raider both come for an idle player") {
    const std::string threat = GENERATE("rock = [{ at = [900, 500], size = 4 }]",
                                        "ship = [{ type = 'raider', at = [1060, 640] }]");
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        TestMatch game("player = { at = [100, 100] }\n" + threat, {.seed = seed});
        game.finish();
        REQUIRE(game.world().progress.outcome == MatchOutcome::Lost);
    }
}

TEST_CASE("a pending pickup does not delay the end of the level") {
    TestMatch game(
        "player = { at = [100, 100] }\nwave = [{ rock = [{ size = 1 }], pickup = [{ type = 'bomb', "
        "delay = 60 }] }]",
        {}, "fsm");
    game.finish(20);
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
}

TEST_CASE("the score is final once the level is decided") {
    TestMatch game(
        "time_limit = 0.1\nplayer = { at = [100, 100] }\nrock = [{ at = [400, 100], size = 1 }]");
    game.run(1, {.fire = true});
    CHECK(game.world().rocks.empty());
    CHECK(game.seat().score == 0);
    CHECK(game.seat().shots == 1);
}

TEST_CASE("with no player, a wave comes when there is nobody left to fight") {
    TestMatch game(
        "ship = [{ type = 'raider', at = [100, 100] }]\nwave = [{ ship = [{ type = 'raider', team "
        "= 'gold' }] }]");
    game.finish();
    CHECK(game.world().progress.waves_started == 1);
    CHECK(game.world().progress.outcome);
}

TEST_CASE("with no player, teams fight until one is left") {
    const auto content = test::shipped_level("trials/skirmish");
    std::array<int, 2> wins{};
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        TestMatch game(content, {.seed = seed});
        game.finish();
        REQUIRE(game.world().progress.outcome);
        for (const Ship& ship : game.world().ships)
            REQUIRE(ship.team == game.world().progress.winner);
        if (game.world().progress.winner) ++wins.at(index_of(*game.world().progress.winner));
    }
    CHECK(std::min(wins[0], wins[1]) > 2);
}

namespace {

// Returns a level whose first wave has a Raider and a rock, and whose second has `second_wave`.
std::string two_waves(bool clear_rocks, const std::string& second_wave) {
    return std::string("clear_rocks = ") + (clear_rocks ? "true" : "false") +
           "\nplayer = { at = [100, 100], lives = 99 }\nrules.rocks.speed = 0\n"
           "wave = [{ rock = [{}], ship = [{ type = 'raider' }] }, { " +
           second_wave + " }]";
}

}  // namespace

TEST_CASE("rocks hold up a wave and the end of a level only if they must be cleared") {
    const bool clear_rocks = GENERATE(true, false);
    TestMatch game(two_waves(clear_rocks, "ship = [{ type = 'raider' }], rock = [{ delay = 99 }]"));
    for (int wave = 0; wave < 2; ++wave) {
        game.run(1.2f);
        if (game.world().ships.size() > 1) game.destroy(game.enemy().id);
    }
    CHECK(game.world().rocks.size() == 1);
    CHECK(game.world().progress.waves_started == (clear_rocks ? 1 : 2));
    CHECK((game.world().progress.outcome == MatchOutcome::Cleared) == !clear_rocks);
}

TEST_CASE("when no enemy is left, the next is marked at once, and later ones keep their spacing") {
    TestMatch game(two_waves(
        false, "ship = [{ type = 'raider', delay = 20 }, { type = 'drone', delay = 22 }]"));
    game.run(1.2f);
    game.destroy(game.enemy().id);
    const Ticks beaten = game.world().now;
    game.run(4);
    const auto arrivals = game.all<event::ShipSpawned>();
    REQUIRE(arrivals.size() >= 3);
    CHECK(arrivals[arrivals.size() - 2].tick - beaten == to_ticks(1));
    CHECK(arrivals.back().tick - beaten == to_ticks(3));
}

TEST_CASE("where rocks need no clearing, a wave brings only those that are missing") {
    TestMatch game(
        two_waves(false, "ship = [{ type = 'raider' }], rock = [{ count = 3 }, { size = 4 }]"));
    game.run(1.2f);
    game.destroy(game.enemy().id);
    game.run(1.5f);
    CHECK(std::ranges::count(game.world().rocks, 3, &Rock::size) == 3);
    CHECK(std::ranges::count(game.world().rocks, 4, &Rock::size) == 1);
}

TEST_CASE("where rocks need no clearing, the director fills an empty arena at once") {
    TestMatch game(R"(objective = "survive"
        clear_rocks = false
        player = { at = [100, 100] }
        rules.director.interval = 50
        tactic = [{ name = "raid", ship = [{ type = "raider" }] }])");
    game.run(3);
    REQUIRE(game.all<event::SortieSent>().size() == 1);
    game.destroy(game.enemy().id);
    CHECK(game.all<event::SortieSent>().size() == 2);
}
