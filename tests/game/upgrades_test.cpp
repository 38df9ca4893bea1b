// Tests of upgrades: their effects, how they are offered, and how an autopilot chooses one.
#include <set>

#include "brains/upgrade_choice.hpp"
#include "sim/combat/perks.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

const UpgradeDefs& upgrades() { return test::shipped_assets().upgrades; }

UpgradeId upgrade_named(const std::string& name) { return upgrades().find(name).value(); }

// Offers only the named upgrade, and picks it. With an empty name, a tick passes and nothing is
// fitted.
void fit_upgrade(TestMatch& game, const std::string& name) {
    if (!name.empty()) game.seat().offer = {upgrade_named(name)};
    game.tick({.upgrade_pick = 0});
}

// Returns a match in which the player faces east from the middle, with the upgrade fitted.
TestMatch range_with_upgrade(const std::string& upgrade, const std::string& things) {
    TestMatch game(
        "objective = 'survive'\ntime_limit = 600\nplayer = { at = [960, 540] }\n"
        "rules.rocks.drop_chance = 0\n" +
        things);
    fit_upgrade(game, upgrade);
    return game;
}

std::size_t rocks_broken(const TestMatch& game) { return game.all<event::RockDestroyed>().size(); }

// Returns a command that flies in circles, and uses every control in turn.
Command cycling_command(int tick) {
    Command command{.controls = {.thrust = tick % 120 < 50 ? 1.0f : 0.0f, .turn = 0.3f},
                    .fire = tick % 480 < 320};
    if (tick % 420 > 220) command.ability = ShipAbility::Shield;
    if (tick % 330 == 100) command.ability = ShipAbility::Hyperspace;
    return command;
}

}  // namespace

TEST_CASE("there are at least 60 upgrades, and each of them changes a fight") {
    static const auto level = test::level_from(R"(
        player = { at = [960, 540], lives = 9 }
        objective = "survive"
        time_limit = 600
        pickup = [{ type = "rapid", at = [1100, 300] }]
        rock = [{ at = [1300, 700], size = 3 }, { at = [500, 700], size = 4 }, { at = [900, 200], size = 4 }, { at = [600, 300], size = 1 }]
        squad = [{ name = "a", ships = { leader = 1, raider = 4 }, reserves = { raider = 2 }, at = [300, 800] }]
        rules.ships.leader = { hull.health = 1, abilities.deflector = 0 }
        trigger = [{ name = "swarm", every = 6, do = [{ ship = "drone", count = 6 }] }])");
    // Returns the lives left, and the tick and kind of every event after the upgrade was fitted.
    const auto event_summary = [](const std::string& upgrade, std::uint64_t seed,
                                  bool needs_perk = false) {
        TestMatch game(level, {.seed = seed});
        // Some upgrades are only for a ship with drones, or with a cloak.
        for (const char* base : {"escort", "cloak"}) fit_upgrade(game, needs_perk ? base : "");
        fit_upgrade(game, upgrade);
        game.events.clear();
        for (int tick = 0; tick < 40 * ticks_per_second; ++tick) game.tick(cycling_command(tick));
        std::vector<std::pair<int, std::size_t>> summary{{game.seat().lives, 0}};
        for (const auto& [when, event] : game.events)
            summary.emplace_back(when.count, event.index());
        return summary;
    };
    constexpr std::uint64_t max_tries = 10;
    std::map<std::pair<std::uint64_t, bool>, decltype(event_summary("", 0))> plain;
    const auto changes_fight = [&](const std::string& upgrade, std::uint64_t seed,
                                   bool needs_perk) {
        auto& without = plain[{seed, needs_perk}];
        if (without.empty()) without = event_summary("", seed, needs_perk);
        return event_summary(upgrade, seed, needs_perk) != without;
    };
    REQUIRE_FALSE(changes_fight("", 0, false));
    CHECK(upgrades().all().size() >= 60);
    for (const std::uint64_t number : test::seeds(upgrades().all().size())) {
        const std::string& name = upgrades().name(static_cast<UpgradeId>(number - 1));
        const bool needs_perk = upgrades()[upgrade_named(name)].needs.has_value();
        std::uint64_t seed = 0;
        while (seed < max_tries && !changes_fight(name, seed, needs_perk)) ++seed;
        CAPTURE(name);
        CHECK(seed < max_tries);
    }
}

TEST_CASE("costs in rate of fire stack up to a limit, and gains still apply beyond it") {
    const auto slowdown = [](const std::vector<std::string>& names) {
        ShipType type;
        type.weapon.interval = to_ticks(100);
        std::vector<UpgradeId> ids(names.size());
        std::ranges::transform(names, ids.begin(), upgrade_named);
        return to_seconds(with_upgrades(type, upgrades(), ids).weapon.interval) / 100;
    };
    CHECK(slowdown({"twin", "flak"}) == Approx(slowdown({"twin"}) * slowdown({"flak"})));
    CHECK(slowdown({"twin", "flak", "lance"}) == Approx(2.5));
    CHECK(slowdown({"twin", "flak", "lance", "chaingun"}) == Approx(2.5f * slowdown({"chaingun"})));
}

TEST_CASE("one shot reaches what a plain gun cannot, by a ricochet, by homing, or from the tail") {
    const auto [upgrade, rocks, plain] = GENERATE(table<std::string, std::string, std::size_t>(
        {{"ricochet", "{ at = [1200, 540], size = 1 }, { at = [1200, 800], size = 1 }", 1},
         {"seekers", "{ at = [1400, 620], size = 1 }", 0},
         {"rear_gun", "{ at = [700, 540], size = 1 }", 0}}));
    for (const bool is_fitted : {false, true}) {
        TestMatch game = range_with_upgrade(is_fitted ? upgrade : "", "rock = [" + rocks + "]");
        game.tick({.fire = true});
        game.run(1.5f);
        CAPTURE(upgrade, is_fitted);
        CHECK(rocks_broken(game) == plain + (is_fitted ? 1 : 0));
    }
}

TEST_CASE("a ramming shield splits a rock that a plain one bounces off") {
    const bool is_fitted = GENERATE(false, true);
    TestMatch game =
        range_with_upgrade(is_fitted ? "ram" : "", "rock = [{ at = [1200, 540], size = 3 }]");
    game.run(1.5f, {.controls = {.thrust = 1}, .ability = ShipAbility::Shield});
    CHECK((rocks_broken(game) > 0) == is_fitted);
    CHECK(game.player().health == 3);
}

TEST_CASE("a leader within a jammer's reach gives no orders") {
    const auto orders_with = [](const std::string& upgrade) {
        TestMatch game =
            range_with_upgrade(upgrade,
                               "size = [1920, 1080]\nrules.ships.player.hull.health = 999\n"
                               "squad = [{ name = 'a', ships = { leader = 1, raider = 4 }, at = "
                               "[1250, 540], heading = 180 }]");
        int orders = 0;
        for (int tick = 0; tick < 20 * ticks_per_second; ++tick) {
            const Ship* leader = game.leader_of(game.squad());
            // Keep the player beside the leader.
            if (leader != nullptr)
                game.player().body.at = game.world().space.moved(leader->body.at, {-300, 0});
            game.tick();
            for (const SquadTrace& trace : game.report.squad_traces)
                orders +=
                    tick > 30 && std::holds_alternative<squad_event::TaskAssigned>(trace.event) ? 1
                                                                                                : 0;
        }
        return orders;
    };
    CHECK(orders_with("") > 0);
    CHECK(orders_with("jammer") == 0);
}

TEST_CASE("a decoy draws the fire that was meant for the player", "[many-plays]") {
    int on_decoy = 0;
    for (const std::uint64_t seed : test::seeds(10)) {
        TestMatch game(
            "player = { at = [960, 540] }\nship = [{ type = 'raider', at = [560, 540] }]",
            {.seed = seed});
        fit_upgrade(game, "decoy");
        game.tick({.ability = ShipAbility::Shield});
        game.run(1, {.controls = {.thrust = 1}});
        game.run(5);
        const auto hits = game.all<event::ShipHit>();
        REQUIRE(game.all<event::ShipSpawned>().back().ship.type ==
                test::shipped_assets().decoy_ship);
        on_decoy += !hits.empty() && hits[0].ship.type == test::shipped_assets().decoy_ship ? 1 : 0;
    }
    CHECK(on_decoy >= 0.7 * static_cast<double>(test::seeds(10).size()));
}

TEST_CASE("a Wingman that was an upgrade comes once, and is replaced with the next wave") {
    TestMatch game(
        "player = { at = [960, 540] }\n"
        "wave = [{ rock = [{ size = 4 }] }, { rock = [{ size = 4 }] }]");
    game.tick();
    fit_upgrade(game, "wingman");
    fit_upgrade(game, "spare");
    game.run(3);
    CHECK(game.world().ships.size() == 2);
    REQUIRE(game.type_of(game.enemy()) == "wingman");
    game.destroy(game.enemy().id);
    game.world().rocks.clear();
    game.run(4);
    REQUIRE(game.world().progress.waves_started == 2);
    CHECK(game.type_of(game.enemy()) == "wingman");
}

TEST_CASE("a player's mine spares its own side, even when an enemy shoots it") {
    TestMatch game =
        range_with_upgrade("minelayer",
                           "rules.ships.player.handling.thrust = 1\nship = [{ type = 'raider', "
                           "brain = 'idle', at = [880, 640] }]");
    game.tick({.controls = {.thrust = 1}});
    REQUIRE(game.world().mines.size() == 1);
    game.world().mines[0].armed_at = game.world().now;
    game.world().shots.push_back({.mover = {game.world().mines[0].at, {1, 0}, 4},
                                  .owner = game.enemy().identity(),
                                  .expires = game.world().now + Ticks{5}});
    game.run(0.2f);
    CHECK(game.player().health == 3);
    CHECK(game.enemy().health == 2);
}

TEST_CASE("choosing an upgrade mid-fight gives a brief shield, even in a level with no waves") {
    TestMatch game = range_with_upgrade("twin", "");
    CHECK_FALSE(game.player().is_shielded(game.world().now));
    game.run(5);
    fit_upgrade(game, "twin");
    CHECK(game.player().is_shielded(game.world().now));
}

TEST_CASE("upgrades outlast a death, and their order does not matter") {
    TestMatch game = range_with_upgrade("plating", "");
    game.destroy(game.player().id);
    game.run(3);
    CHECK(game.player().health == 4);

    const ShipType& ship = test::shipped_assets().ships[test::shipped_assets().player_ship];
    const WeaponDef one =
        with_upgrades(ship, upgrades(), std::array{upgrade_named("lance"), upgrade_named("glass")})
            .weapon;
    const WeaponDef other =
        with_upgrades(ship, upgrades(), std::array{upgrade_named("glass"), upgrade_named("lance")})
            .weapon;
    CHECK(one.damage == 3);
    CHECK(other.damage == 3);
}

TEST_CASE("each wave after the first offers three upgrades, and a seed fixes which") {
    const auto offers = [](std::uint64_t seed, const std::string& pilot) {
        TestMatch game(test::shipped_level("campaign/02"), {.seed = seed}, pilot);
        game.finish();
        CHECK(game.seat().upgrades.size() == 3);
        std::vector<std::set<UpgradeId>> all;
        for (const auto& offer : game.all<event::UpgradesOffered>())
            all.emplace_back(offer.upgrades.begin(), offer.upgrades.end());
        return all;
    };
    const auto first = offers(1, "fsm");
    REQUIRE(first.size() == 3);
    CHECK(first[0].size() == 3);
    CHECK(offers(1, "novice")[0] == first[0]);
    CHECK(offers(2, "fsm")[0] != first[0]);
}

TEST_CASE("a pick that is not on offer is ignored, and the offer stands") {
    TestMatch game(
        "player = { at = [960, 540] }\nrules.upgrades.at_start = 1\nrock = [{ at = [0, 0] }]");
    game.run(1);
    game.tick({.upgrade_pick = 3});
    REQUIRE(game.seat().offer.size() == 3);
    const UpgradeId last = game.seat().offer[2];
    game.tick({.upgrade_pick = 2});
    CHECK(game.seat().upgrades == std::vector{last});
    CHECK(game.seat().offer.empty());
}

TEST_CASE("an autopilot that is losing ships takes armour in place of a gun") {
    PlayerState player{.lives = 3, .offer = {upgrade_named("seekers"), upgrade_named("plating")}};
    CHECK(choose_upgrade(player, upgrades()) == 0);
    player.deaths = 2;
    player.lives = 1;
    CHECK(choose_upgrade(player, upgrades()) == 1);
}
