// Tests of the Expedition's commander: what it notices, what it says, and that it does as it says.
#include "expedition/commander.hpp"

#include <fmt/format.h>

#include "expedition/sector_generator.hpp"
#include "support/catch.hpp"
#include "support/habitual_players.hpp"
#include "support/test_match.hpp"

using namespace toroids;

namespace {

constexpr const char* raider_duel =
    "objective = 'survive'\ntime_limit = 600\nplayer.at = [960, 540]\nship = [{ type = 'raider', "
    "at = [600, 540] }]\n"
    "rules.ships.player = { hull.health = 999, abilities = { shield = 600, shield_hit_cost = 0 } "
    "}\n";

// A duel in which the player cannot hurt the Raider.
PlayerHabits habits_in_duel(Habit habit, float seconds = 40) {
    test::TestMatch game(raider_duel);
    const test::PlayerScript player = test::player_with_habit(habit);
    PlayerHabits habits;
    while (game.world().now < to_ticks(seconds)) {
        Command command = player(game.match);
        command.fire = false;
        game.tick(command);
        habits.record(game.match, game.report);
    }
    return habits;
}

}  // namespace

TEST_CASE("the commander reports the habit that it counted, and drops it when the habit changes") {
    const ExpeditionDef& def = test::shipped_expedition();
    Run run = test::plain_run(def, 1);
    const PlayerHabits left = habits_in_duel(Habit::DodgesLeft);
    adapt_commander(def, run, left);
    const auto says = [&](const std::string& text) {
        return std::ranges::any_of(commander_briefing(def, run),
                                   [&](const CommanderStatement& statement) {
                                       return statement.observation.starts_with(text);
                                   });
    };
    CHECK(
        says(fmt::format("You dodge left: {} of {} attacks", left.tally_of(Habit::DodgesLeft).count,
                         left.tally_of(Habit::DodgesLeft).chances)));
    CHECK_FALSE(says("You dodge right"));

    adapt_commander(def, run, habits_in_duel(Habit::DodgesRight));
    CHECK(says("You dodge right"));
    CHECK(says("You no longer favour your left"));
    CHECK_FALSE(says("You dodge left"));

    // A fight that is too short to show a habit does not show that it has gone.
    adapt_commander(def, run, habits_in_duel(Habit::DodgesRight, 4));
    CHECK_FALSE(says("You dodge right"));
    CHECK_FALSE(says("You no longer"));

    run.commander.unwatched_fights = 2;
    adapt_commander(def, run, left);
    CHECK(run.commander.active.empty());
}

TEST_CASE("in co-op the commander counts each player apart, and says whom it is countering") {
    const ExpeditionDef& def = test::shipped_expedition();
    test::TestMatch game(test::level_from("objective = 'survive'\nplayer.at = [960, 540]\nship = "
                                          "[{ type = 'raider', brain = 'idle', at = [100, 100] }]"),
                         {.seats = 2});
    PlayerHabits habits;
    while (game.world().now < to_ticks(30)) {
        // The first player moves for half of the time, and the second never does.
        game.player().body.velocity = {game.world().now < to_ticks(15) ? -100.0f : 0.0f, 0};
        game.tick();
        habits.record(game.match, game.report);
    }
    Run run = start_run(def, {.hulls = {"fighter", "fighter"}});
    adapt_commander(def, run, habits);
    CHECK(commander_briefing(def, run).at(0).observation ==
          "Player 2. You sit still: for 30 of 30 seconds.");
}

TEST_CASE("whatever the commander promises is in the next sector, whichever one is chosen") {
    const ExpeditionDef& def = test::shipped_expedition();
    const std::string name =
        GENERATE(from_range(test::shipped_expedition().countermeasures.names()));
    const CountermeasureDef& measure = def.countermeasures[*def.countermeasures.find(name)];
    Run run = test::plain_run(def, 1);
    run.commander.active = {{name}};
    for (const std::uint64_t number : test::seeds(sector_objective_names.size())) {
        SectorPlan sector = test::plain_battle(def, number);
        sector.arena = *def.arenas.find("open_sky");
        sector.objective = static_cast<SectorObjective>(number - 1);
        if (sector.objective == SectorObjective::Boss) sector.boss = BossId{};
        const auto level = test::level_from(generate_sector(def, run, sector));
        CAPTURE(name, number);
        for (const UnitId unit : measure.sends) {
            const ShipTypeId type =
                *def.assets.ships.find(def.units[unit].ships.children.front().key);
            CHECK(std::ranges::count(ship_types_in_level(*level), type) == 1);
        }
        for (const SquadDef& squad : level->level.squads.all()) {
            CHECK(squad.playbook == (squad.playbook && measure.playbook
                                         ? measure.playbook
                                         : def.assets.ships[squad.ships.front()].playbook));
            CHECK((squad.doctrine == measure.doctrine) == (measure.doctrine && !squad.playbook));
        }
        const GameRules& rules = level->assets.rules;
        CHECK((rules.countermeasures.dodge_lead > 0) == (name == "lead_left"));
        CHECK((rules.countermeasures.dodge_lead < 0) == (name == "lead_right"));
        CHECK((rules.countermeasures.shield_wait > Ticks{}) == (name == "wait_out_shield"));
        CHECK((rules.countermeasures.mined_pickups == 1) == (name == "mine_pickups"));
        CHECK((level->assets.ships[*def.assets.ships.find("hunter")].brain ==
               def.assets.brains.find("hunter_rusher")) == (name == "close_the_range"));
    }
}

TEST_CASE("a gunner that waits out the shield fires as it drops, and not before") {
    test::TestMatch game(std::string(raider_duel) + "rules.countermeasures.shield_wait = 60");
    game.run(6, {.ability = ShipAbility::Shield});
    REQUIRE(game.enemy().gun.wind_up_since);
    CHECK(game.all<event::WeaponFired>().empty());
    game.run(0.1f);
    CHECK_FALSE(game.all<event::WeaponFired>().empty());
}

TEST_CASE("a mined pickup has its mine beside it, and hurts a player who flies in") {
    test::TestMatch game(
        "objective = 'survive'\nplayer.at = [300, 540]\nship = [{ type = 'raider', brain = 'idle', "
        "at = [1500, 100] }]\nrules.countermeasures.mined_pickups = 1\n"
        "trigger = [{ name = 'bait', do = [{ pickup = 'rapid', at = [900, 540] }] }]");
    game.run(2.5f);
    REQUIRE(game.world().mines.size() == 1);
    game.player().body.at = game.world().pickups.at(0).mover.at;
    game.run(1);
    CHECK(game.all<event::ShipHit>().at(0).damage.cause == DamageCause::Mine);
}

TEST_CASE("the commander answers each habit differently, and that raises its hits",
          "[many-plays]") {
    const ExpeditionDef& def = test::shipped_expedition();
    for (const auto& [habit, answer] : {std::pair(Habit::StaysStill, "flush_out"),
                                        {Habit::ChasesPickups, "mine_pickups"},
                                        {Habit::ShieldsEarly, "wait_out_shield"}}) {
        const test::PlayerScript player = test::player_with_habit(habit);
        test::AdaptationTotals totals =
            test::measure_adaptation(def, player, player, test::seeds(30));
        CAPTURE(answer);
        CHECK(totals.countermeasures[answer] > 0);
        CHECK((totals.countermeasures["flush_out"] > 0) == (habit == Habit::StaysStill));
        CHECK(4 * totals.hits_adapted >= 5 * totals.hits_unadapted);
    }
}

TEST_CASE("aiming to one side hits a player who dodges that way, and misses one who has changed",
          "[many-plays]") {
    const auto hits_on = [](Habit habit, const std::string& rules) {
        std::size_t hits = 0;
        for (const std::uint64_t seed : test::seeds(6)) {
            test::TestMatch game(raider_duel + rules, {.seed = seed});
            const test::PlayerScript player = test::player_with_habit(habit);
            while (game.world().now < to_ticks(120))
                game.tick({.controls = player(game.match).controls});
            hits += game.all<event::ShipHit>().size();
        }
        return hits;
    };
    const std::string lead_left = "rules.countermeasures.dodge_lead = 110";
    CHECK(hits_on(Habit::DodgesLeft, lead_left) > hits_on(Habit::DodgesLeft, ""));
    CHECK(hits_on(Habit::DodgesRight, lead_left) < hits_on(Habit::DodgesRight, ""));
}
