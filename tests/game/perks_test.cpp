// Tests of the perks that set the hulls apart, and of those that act on enemies' minds.
#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/test_match.hpp"
#include "view/compose_frame.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

// The player faces east from the middle.
TestMatch with_loadout(const std::string& loadout, const std::string& things = "") {
    return TestMatch(fmt::format(
        "objective = 'survive'\ntime_limit = 600\nplayer.at = [960, 540]\nloadout = [{{ {} }}]\n{}",
        loadout, things));
}

std::string idle_target(int x, int heading = 180) {
    return fmt::format(
        "rules.ships.raider.hull.health = 50\nship = [{{ type = 'raider', brain = 'idle', at = "
        "[{}, 540], heading = {} }}]",
        x, heading);
}

std::vector<Vec2> drone_offsets(TestMatch& game) {
    std::vector<Vec2> offsets;
    for (const Ship& ship : game.world().ships) {
        if (ship.drone_of)
            offsets.push_back(game.world().space.displacement(game.player().body.at, ship.body.at));
    }
    return offsets;
}

std::ptrdiff_t allies_of_player(TestMatch& game) {
    return std::ranges::count(game.world().ships, game.player().team, &Ship::team) - 1;
}

// Destroys a ship with a shot of the player's.
void shoot_down(TestMatch& game, ShipId id) {
    Ship& victim = *find_by_id(game.world().ships, id);
    victim.deflector = 0;
    game.world().shots.push_back({.mover = {victim.body.at, {1, 0}, 1},
                                  .owner = game.player().identity(),
                                  .expires = game.world().now + Ticks{2},
                                  .damage = 99});
    game.tick();
}

}  // namespace

TEST_CASE("a carrier's drones hold the formation that a call-out chooses, and are rebuilt") {
    TestMatch game = with_loadout("ship = 'player_carrier'");
    const auto all_drones = [&](auto predicate) {
        game.run(3);
        const std::vector<Vec2> offsets = drone_offsets(game);
        return offsets.size() == 3 && std::ranges::all_of(offsets, predicate);
    };
    CHECK(all_drones([](Vec2 offset) { return offset.x < -20; }));
    game.tick({.call_out = true});
    CHECK(all_drones([](Vec2 offset) { return std::abs(length(offset) - 98) < 30; }));
    game.tick({.call_out = true});
    CHECK(all_drones([](Vec2 offset) { return offset.x > 20; }));

    game.destroy(game.enemy().id);
    game.run(5);
    CHECK(drone_offsets(game).size() == 2);
    game.run(1.5f);
    CHECK(drone_offsets(game).size() == 3);
}

TEST_CASE("only a ring of drones fires astern, and their kills score for the player") {
    const std::string formation = GENERATE("wedge", "ring");
    TestMatch game = with_loadout("ship = 'player_carrier', formation = '" + formation + "'",
                                  "ship = [{ type = 'raider', brain = 'idle', at = [560, 540] }]");
    game.run(12);
    CHECK((game.seat().score > 0) == (formation == "ring"));
}

TEST_CASE("a rammer's jump is a charge that hits once, and does not hurt it") {
    TestMatch game = with_loadout("ship = 'player_rammer'", idle_target(1160));
    game.tick({.ability = ShipAbility::Hyperspace});
    game.run(1);
    CHECK(game.all<event::HyperspaceJumped>().empty());
    CHECK(game.enemy().health == 45);
    CHECK(game.player().health == 4);
}

TEST_CASE("a charge counts as a jump for the upgrades that a jump sets off") {
    TestMatch game = with_loadout("ship = 'player_rammer', upgrades = ['blink', 'decoy']");
    game.tick({.ability = ShipAbility::Hyperspace});
    game.run(1);
    CHECK(game.all<event::BombExploded>().size() == 2);
    CHECK(allies_of_player(game) == 1);
}

TEST_CASE("a shot's bonus damage depends on its range, and on the side that it strikes") {
    const auto [loadout, x, heading, damage] =
        GENERATE(table<std::string, int, int, int>({{"ship = 'player_lancer'", 1260, 180, 3},
                                                    {"ship = 'player_lancer'", 1560, 180, 4},
                                                    {"upgrades = ['point_blank']", 1100, 180, 3},
                                                    {"upgrades = ['point_blank']", 1260, 180, 1},
                                                    {"upgrades = ['blind_spot']", 1260, 0, 3},
                                                    {"upgrades = ['blind_spot']", 1260, 180, 1}}));
    TestMatch game = with_loadout(loadout, idle_target(x, heading));
    game.tick({.fire = true});
    game.run(0.6f);
    CHECK(game.enemy().health == 50 - damage);
}

TEST_CASE("an enemy cannot see a cloaked phantom until it fires, and that shot hits harder") {
    TestMatch game = with_loadout(
        "ship = 'player_phantom'",
        "rules.ships.raider = { hull.health = 50, handling.top_speed = 1, weapon.wind_up = 600 "
        "}\nrules.senses.raider.cone = 360\nship = [{ type = 'raider', at = [1260, 540] }]");
    const auto is_seen = [&] {
        return find_by_id(game.match.minds, game.enemy().id)->perception.percept.enemy.has_value();
    };
    game.run(0.5f);
    CHECK(is_seen());
    game.run(2);
    CHECK_FALSE(is_seen());
    game.run(0.45f, {.fire = true});
    CHECK(is_seen());
    CHECK(game.all<event::ShipHit>().back().damage.damage == 2);
}

TEST_CASE("enemies believe a false sighting while it lasts") {
    TestMatch game = with_loadout("upgrades = ['false_sighting']",
                                  "rules.senses.raider = { cone = 360, sight = 2000 }\nship = [{ "
                                  "type = 'raider', at = [560, 540] }]");
    const auto error = [&] {
        return game.world().space.distance(find_by_id(game.match.minds, game.enemy().id)
                                               ->perception.percept.enemy.value()
                                               .mover.at,
                                           game.player().body.at);
    };
    game.tick({.call_out = true});
    game.run(1);
    CHECK(error() > 300);
    CHECK(compose_frame(game.match, {}, {}).ships.size() == 3);
    game.run(3);
    CHECK(error() < 100);
}

TEST_CASE("two ships change sides when their leader falls, and then fight their old squad") {
    const bool is_fitted = GENERATE(false, true);
    TestMatch game = with_loadout(is_fitted ? "upgrades = ['turncoats']" : "",
                                  "rules.ships.player.hull.health = 999\nsquad = [{ name = 'a', "
                                  "ships = { leader = 1, raider = 4 }, at = [400, 540] }]");
    game.run(1);
    shoot_down(game, game.leader_of(game.squad())->id);
    REQUIRE(allies_of_player(game) == (is_fitted ? 2 : 0));
    CHECK(game.world().ships.size() == 5);
    game.run(10);
    CHECK(is_fitted ==
          std::ranges::any_of(game.all<event::WindUpStarted>(), [&](const auto& attack) {
              return attack.ship.team == game.player().team;
          }));
}

TEST_CASE("a stolen relay forges a retreat, and brings the reserves in on the player's side") {
    TestMatch game =
        with_loadout("upgrades = ['forgery']",
                     "rules.ships.player.hull.health = 999\nsquad = [{ name = 'a', ships = { "
                     "raider = 5 }, reserves = { raider = 2 }, at = [400, 540] }]");
    game.run(1);
    shoot_down(game, game.world().squads.at(0).relay.holder.value());
    game.run(2.5f);
    CHECK(game.state_of(game.squad()) == "Retreat");
    game.run(3);
    CHECK(std::ranges::count(game.all<event::ShipSpawned>(), game.player().team,
                             [](const auto& spawn) { return spawn.ship.team; }) == 3);
}

TEST_CASE("a wiretap shows intents with the overlays off") {
    for (const std::string loadout : {"", "upgrades = ['wiretap']"}) {
        TestMatch game = with_loadout(loadout, "ship = [{ type = 'hunter', at = [400, 540] }]");
        game.run(2);
        CHECK(compose_frame(game.match, {}, {}).overlay.empty() == loadout.empty());
    }
}

TEST_CASE("a loadout is refused if it names an enemy's ship or an unknown upgrade") {
    CHECK_THAT(test::level_error("player.at = [0, 0]\nloadout = [{ ship = 'raider' }]"),
               has_text("a player cannot fly this ship"));
    CHECK_THAT(test::level_error("player.at = [0, 0]\nloadout = [{ upgrades = ['twim'] }]"),
               has_text("did you mean 'twin'"));
}
