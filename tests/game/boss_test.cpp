// Tests of the Tender, which uses utility AI, the Dreadnought, which runs a behaviour tree, and the
// Sovereign's entrance.
#include "support/catch.hpp"
#include "support/test_match.hpp"
#include "view/compose_frame.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

// Returns the names of the utility options, tree nodes or plan steps that the ship has started,
// each followed by a space.
std::string behaviours_started_by(const TestMatch& game, ShipId ship) {
    std::string names;
    for (const MindTrace& trace : game.mind_traces) {
        const auto* began = std::get_if<mind_event::BehaviourStarted>(&trace.event);
        if (began != nullptr && trace.ship.ship == ship)
            names += name_of(*game.match.content->assets.brains[trace.brain].decision_maker,
                             began->index) +
                     ' ';
    }
    return names;
}

void hit_with_shot(TestMatch& game, const Ship& ship) {
    game.world().shots.push_back({.mover = {ship.body.at, ship.body.velocity + Vec2{1, 0}, 1},
                                  .owner = {.team = TeamId{max_teams - 1}},
                                  .expires = game.world().now + Ticks{2}});
    game.tick();
}

std::ptrdiff_t count_ships_of_type(TestMatch& game, const std::string& type) {
    return std::ranges::count_if(game.world().ships,
                                 [&](const Ship& ship) { return game.type_of(ship) == type; });
}

}  // namespace

TEST_CASE("the director sends bosses that have an entrance one at a time, and far apart") {
    const bool is_destroyed = GENERATE(false, true);
    TestMatch game(R"(
        objective = "survive"
        time_limit = 600
        clear_rocks = false
        player = { at = [960, 540], lives = 99 }
        tactic = [{ name = "a", ship = [{ type = "wraith" }] }]
        rules.director.pressure = 50
        rules.ships.player.hull.health = 999
        rules.ships.wraith.abilities = { deflector = 0, hyperspace = 0 })");
    game.run(15);
    if (is_destroyed) game.destroy(game.enemy().id);
    game.run(55);
    CHECK(game.all<event::SortieSent>().size() == 1);
    game.run(30);
    CHECK(game.all<event::SortieSent>().size() == (is_destroyed ? 2 : 1));
}

TEST_CASE("a Tender does whatever its ally needs most") {
    TestMatch game(
        "ship = [{ type = 'tender', at = [900, 540] }, { type = 'raider', at = [1100, 540], brain "
        "= 'idle' }]");
    const ShipId tender = game.enemy().id;
    const auto ally = [&]() -> Ship& { return game.world().ships.back(); };
    game.run(1);
    CHECK(behaviours_started_by(game, tender) == "follow ");

    ally().gun.rounds_spent = 9;
    ally().health = 1;
    game.run(6);
    CHECK_THAT(behaviours_started_by(game, tender),
               has_text("follow repair ") && has_text("resupply "));
    CHECK(ally().health == 3);
    CHECK(ally().gun.rounds_spent == 0);

    game.run(8);
    hit_with_shot(game, ally());
    game.run(1.2f);
    CHECK(ally().is_shielded(game.world().now));
}

TEST_CASE("the Sovereign jumps away from fire, but not from its own entrance") {
    TestMatch game(R"(player.at = [300, 540]
        rules.ships.player.hull.health = 500
        wave = [{ ship = [{ type = "sovereign" }] }])");
    while (game.world().ships.size() < 2) game.tick();
    const Ticks arrival = game.world().now;
    while (game.all<event::HyperspaceJumped>().empty()) {
        REQUIRE(game.world().now - arrival < to_ticks(12));
        const Mover boss{game.enemy().body.at, game.enemy().body.velocity};
        const Vec2 ahead = direction(game.enemy().body.angle);
        game.world().shots.push_back({.mover = {game.world().space.moved(boss.at, ahead * 500),
                                                boss.velocity - ahead * 700, 3},
                                      .owner = game.player().identity(),
                                      .expires = game.world().now + to_ticks(1)});
        game.run(0.25f);
    }
    CHECK(game.world().now - arrival > to_ticks(8));
}

TEST_CASE("a Tender flees from the player until it has no ally left") {
    TestMatch game(
        "objective = 'survive'\nplayer = { at = [700, 540] }\nship = [{ type = 'tender', at = "
        "[900, 540], heading = 180 }, { type = 'raider', at = [1300, 540], brain = 'idle' }]");
    const ShipId tender = game.enemy().id;
    game.run(2);
    CHECK_THAT(behaviours_started_by(game, tender), has_text("run ") && !has_text("last_stand"));
    CHECK(game.world().space.distance(game.player().body.at, game.enemy().body.at) > 350);
    game.destroy(game.world().ships.back().id);
    game.run(6);
    CHECK_THAT(behaviours_started_by(game, tender), has_text("last_stand "));
    CHECK_FALSE(game.all<event::WeaponFired>().empty());
}

TEST_CASE("a Dreadnought goes through three phases, and is armoured until its turrets are gone") {
    TestMatch game(
        "objective = 'survive'\ntime_limit = 200\nrules.ships.player.hull = { health = 5000, mass "
        "= 100000 }\nplayer = { at = [600, 540] }\nship = [{ type = 'dreadnought', at = [1300, "
        "540], heading = 180 }]");
    const ShipId boss = game.enemy().id;
    const int full = game.enemy().health;
    game.run(10);
    CHECK_THAT(behaviours_started_by(game, boss), has_text("broadside") && !has_text("carrier"));
    REQUIRE_FALSE(game.all<event::WeaponFired>().empty());
    for (const auto& shot : game.all<event::WeaponFired>()) CHECK(shot.ship.ship != boss);
    hit_with_shot(game, game.enemy());
    CHECK(game.enemy().health == full);

    for (int left = 4; left > 0; --left) {
        CHECK(game.enemy().turrets == left);
        const Ship& turret = game.world().ships.back();
        CHECK(game.world().space.distance(turret.body.at, game.enemy().body.at) ==
              about(length(turret.mount->at), 0.1));
        game.destroy(turret.id);
    }
    hit_with_shot(game, game.enemy());
    CHECK(game.enemy().health == full - 1);
    game.run(3);
    CHECK(count_ships_of_type(game, "drone") == 3);
    game.run(12);
    CHECK_THAT(behaviours_started_by(game, boss),
               has_text("carrier") && has_text("mines") && !has_text("berserk"));

    game.enemy().health = full / 3;
    game.mind_traces.clear();
    game.run(40);
    CHECK_THAT(behaviours_started_by(game, boss),
               has_text("berserk") && has_text("ram wallow") && !has_text("launch"));
}

TEST_CASE("turrets and depots do not prevent a level from being cleared") {
    TestMatch game(
        "player = { at = [300, 540] }\nship = [{ type = 'dreadnought', brain = 'convoy', at = "
        "[1000, 200], route = [[1300, 200]], loop = false }, { type = 'depot', at = [1300, 900] "
        "}]");
    game.finish(20);
    CHECK(game.world().progress.outcome == MatchOutcome::Cleared);
    CHECK(count_ships_of_type(game, "turret") == 0);
    CHECK(count_ships_of_type(game, "depot") == 1);
}

TEST_CASE("the Sovereign has a long marker, a banner, and a line for each turn of the fight") {
    TestMatch game(R"(objective = "raid"
        target = "sovereign"
        player = { at = [100, 100] }
        rules.ships.sovereign = { brain = "idle", hull.health = 20, abilities.deflector = 0 }
        wave = [{ ship = [{ type = "sovereign" }] }])");
    const auto banner = [&] {
        return compose_frame(game.match, game.report, {}).banner.value_or(Banner{}).title;
    };
    while (game.world().ships.size() == 1) game.tick();
    CHECK(game.world().now - game.all<event::SpawnWarningShown>().at(0).tick == to_ticks(3));
    CHECK(banner() == "THE SOVEREIGN");
    while (game.enemy().health > 1) {
        game.world().shots.push_back({.mover = {game.enemy().body.at, {1, 0}, 3},
                                      .owner = game.player().identity(),
                                      .expires = game.world().now + Ticks{2}});
        game.run(1);
    }
    game.destroy(game.enemy().id);
    CHECK(banner() == "THE SOVEREIGN HAS FALLEN");
    game.run(2);
    for (const auto& [topic, count] : {std::pair("boss_entrance", 1U),
                                       {"boss_phase", 2U},
                                       {"boss_last_words", 1U},
                                       {"boss_down", 1U}}) {
        CAPTURE(topic);
        CHECK(game.lines(topic).size() == count);
    }
}
