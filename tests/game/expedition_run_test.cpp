// Tests of an Expedition between its fights: the map, the choices, and what a fight carries over.
#include <set>

#include "expedition/run_autopilot.hpp"
#include "expedition/run_offers.hpp"
#include "support/catch.hpp"
#include "support/expedition_metrics.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using run_choice::Action;

namespace {

const ExpeditionDef& expedition() { return test::shipped_expedition(); }

Run new_run(std::uint64_t seed = 1, std::size_t seats = 1) {
    return start_run(expedition(),
                     {.seed = seed, .hulls = std::vector<std::string>(seats, "lancer")});
}

// Returns a run that has just entered a sector of the first region, whatever lanes lead there.
Run run_entering(SectorKind kind, std::uint64_t seed = 1, std::size_t seats = 1) {
    Run run = new_run(seed, seats);
    for (const std::vector<SectorPlan>& column : map_of(expedition(), run)) {
        const auto sector = std::ranges::find(column, kind, &SectorPlan::kind);
        if (sector != column.end()) {
            apply_choice(expedition(), run,
                         run_choice::GoTo{static_cast<std::size_t>(sector - column.begin())});
            break;
        }
        run.route.push_back(0);
    }
    return run;
}

bool can_choose(const Run& run, const RunChoice& choice) {
    return std::ranges::count(choices_of(expedition(), run), choice) > 0;
}

UpgradeId upgrade_id(const std::string& name) {
    return expedition().assets.upgrades.find(name).value();
}

// Ends the current fight at once, with that outcome and those lives for each seat.
FightSummary end_fight(Run& run, MatchOutcome outcome, std::initializer_list<int> lives) {
    test::TestMatch game(load_sector(expedition(), run), sector_match_setup(expedition(), run));
    game.tick();
    game.player().health -= 1;
    for (std::size_t seat = 0; seat < lives.size(); ++seat)
        game.world().players[seat].lives = std::data(lives)[seat];
    game.world().progress.outcome = outcome;
    return finish_fight(expedition(), run, game.match, {}, {});
}

}  // namespace

TEST_CASE("a map branches, its lanes never cross, and every sector lies on a way to the boss") {
    std::set<BossId> all_bosses;
    for (const std::uint64_t seed : test::seeds(60)) {
        std::set<BossId> bosses;
        for (std::size_t region = 0; region < expedition().regions.size(); ++region) {
            const RegionMap map = generate_region_map(expedition(), seed, region);
            bool branches = false;
            for (std::size_t column = 0; column + 1 < map.size(); ++column) {
                std::vector<std::size_t> lanes;
                for (const SectorPlan& sector : map[column]) {
                    REQUIRE_FALSE(sector.next_rows.empty());
                    branches = branches || sector.next_rows.size() > 1;
                    std::ranges::copy(sector.next_rows, std::back_inserter(lanes));
                }
                CHECK(std::ranges::is_sorted(lanes));
                CHECK(std::set(lanes.begin(), lanes.end()).size() == map[column + 1].size());
            }
            CHECK(branches);
            bosses.insert(map.back().at(0).boss.value());
        }
        CHECK(bosses.size() == 3);
        all_bosses.merge(bosses);
    }
    CHECK(all_bosses.size() >= 5);
}

TEST_CASE("a won fight carries lives and damage on, pays its reward, and the next level has them") {
    Run run = run_entering(SectorKind::Elite);
    CHECK(end_fight(run, MatchOutcome::Cleared, {2}).is_cleared);
    CHECK(run.sectors_cleared == 1);
    CHECK(run.credits == expedition().economy.credits + expedition().economy.elite_reward.credits);
    REQUIRE(run.phase == RunPhase::Reward);
    for (const std::string& name : run.offer)
        CHECK(expedition().assets.upgrades[upgrade_id(name)].rarity == UpgradeRarity::Rare);
    run.offer = {"twin"};
    apply_choice(expedition(), run, run_choice::TakeUpgrade{upgrade_id("twin")});
    CHECK(run.phase == RunPhase::Map);

    test::FightRecord next = test::play_fight(
        expedition(), run, {.sector = test::plain_battle(expedition(), 1), .limit = {}});
    const Ship& ship = *next.match.world.any_player();
    CHECK(next.match.content->assets.ships.name(ship.type) == "player_lancer");
    CHECK(ship.upgraded_type->weapon.barrels == 2);
    CHECK(ship.health == ship.upgraded_type->hull.health - 1);
    CHECK(next.match.world.players[0].lives == 2);
}

TEST_CASE("a failed fight pays nothing, and ends the run only at a boss or with no ships left") {
    const auto [kind, lives, phase] =
        GENERATE(table<SectorKind, int, RunPhase>({{SectorKind::Battle, 2, RunPhase::Map},
                                                   {SectorKind::Battle, 0, RunPhase::Lost},
                                                   {SectorKind::Boss, 2, RunPhase::Lost}}));
    Run run = run_entering(kind);
    end_fight(run, lives > 0 ? MatchOutcome::Timeout : MatchOutcome::Lost, {lives});
    CHECK(run.phase == phase);
    CHECK(run.sectors_cleared == 0);
    CHECK(run.credits == expedition().economy.credits);
}

TEST_CASE("in co-op each player picks in turn, and one who has no ship left gets one") {
    Run run = run_entering(SectorKind::Elite, 1, 2);
    end_fight(run, MatchOutcome::Cleared, {3, 0});
    CHECK(run.seats[1].lives == 1);
    for (std::size_t seat = 0; seat < 2; ++seat) {
        REQUIRE(run.phase == RunPhase::Reward);
        CHECK(run.active_seat == seat);
        apply_choice(expedition(), run, choices_of(expedition(), run).front());
        CHECK(run.seats[seat].upgrades.size() == 1);
    }
    CHECK(run.phase == RunPhase::Map);
}

TEST_CASE("a depot sells, mends and buys for its prices, and refuses what cannot be paid for") {
    Run run = run_entering(SectorKind::Depot);
    const EconomyDef& economy = expedition().economy;
    run.seats[0] = {
        .upgrades = {"ricochet", "seekers", "ball_lightning", "twin"}, .lives = 1, .damage = 1};
    run.credits = economy.life_price;
    apply_choice(expedition(), run, Action::BuyLife);
    CHECK(run.seats[0].lives == 2);
    CHECK(run.credits == 0);
    CHECK_FALSE(can_choose(run, Action::Mend));
    CHECK_FALSE(can_choose(run, run_choice::TakeUpgrade{upgrade_id(run.offer.at(0))}));
    CHECK_FALSE(can_choose(run, run_choice::SellUpgrade{upgrade_id("ricochet")}));

    apply_choice(expedition(), run, run_choice::SellUpgrade{upgrade_id("twin")});
    apply_choice(expedition(), run, Action::Mend);
    CHECK(run.seats[0] ==
          SeatBuild{.upgrades = {"ricochet", "seekers", "ball_lightning"}, .lives = 2});
    CHECK(run.credits == economy.upgrade_prices[0] / 2 - economy.mend_price);
    apply_choice(expedition(), run, Action::Leave);
    CHECK(run.phase == RunPhase::Map);
    CHECK(run.sectors_cleared == 1);
}

TEST_CASE(
    "a reroll brings other upgrades, a pair brings its evolution, and locked ones never come") {
    const UpgradeDefs& defs = expedition().assets.upgrades;
    CHECK(std::ranges::count(defs.all(), UpgradeRarity::Evolution, &UpgradeDef::rarity) >= 10);
    for (const std::uint64_t seed : test::seeds(100)) {
        Run run = run_entering(SectorKind::Battle, seed);
        run.setup.locks.assign(expedition().unlocks.names().begin(),
                               expedition().unlocks.names().end());
        const std::array kinds{OfferKind{}, OfferKind{.is_rare = true},
                               OfferKind{UpgradeFamily::Gun}};
        const OfferKind kind = kinds.at(seed % kinds.size());
        grant_reward(expedition(), run, {.offer = kind});
        std::set offered(run.offer.begin(), run.offer.end());
        apply_choice(expedition(), run, Action::Reroll);
        offered.insert(run.offer.begin(), run.offer.end());
        CHECK(offered.size() == 6);
        CHECK(run.rerolls == expedition().economy.rerolls - 1);
        for (const std::string& name : offered) {
            CHECK(defs[upgrade_id(name)].unlock.empty());
            CHECK(defs[upgrade_id(name)].parents.empty());
            CHECK((!kind.is_rare || defs[upgrade_id(name)].rarity == UpgradeRarity::Rare));
        }
        run.seats[0].upgrades = {"twin", "chaingun"};
        draw_run_offer(expedition(), run, 3);
        CHECK(run.offer.at(0) == "hailstorm");
    }
}

TEST_CASE("a gamble is closed to a player who could not pay for losing it") {
    const RunEventId derelict = expedition().events.find("derelict").value();
    Run run = run_entering(SectorKind::RunEvent);
    for (std::uint64_t seed = 2; current_sector(expedition(), run).event != derelict; ++seed)
        run = run_entering(SectorKind::RunEvent, seed);
    CHECK(can_choose(run, run_choice::EventOption{0}));
    run.seats[0].lives = 1;
    CHECK_FALSE(can_choose(run, run_choice::EventOption{0}));
}

TEST_CASE("any sequence of choices keeps a run sound, and brings it to an end") {
    for (const std::uint64_t seed : test::seeds(30)) {
        Random random{seed};
        Run run = new_run(seed, 1 + seed % 2);
        for (int steps = 0; !run.is_over(); ++steps) {
            REQUIRE(steps < 1000);
            if (run.phase == RunPhase::Fight) {
                grant_reward(expedition(), run, current_sector(expedition(), run).reward);
            } else {
                const std::vector<RunChoice> choices = choices_of(expedition(), run);
                REQUIRE(std::ranges::count(choices, autopilot_choice(expedition(), run)) == 1);
                apply_choice(expedition(), run, choices[random.below(choices.size())]);
            }
            Run clamped = run;
            clamp_to_definitions(expedition(), clamped);
            REQUIRE((clamped == run));
            REQUIRE(std::min(run.credits, run.rerolls) >= 0);
        }
        CHECK(run.regions_cleared() == 3);
    }
}

TEST_CASE("a run that no longer fits its definitions can go on, and keeps unknown upgrades") {
    Run run{.setup = {.rank = 99, .hulls = {"ark"}},
            .phase = RunPhase::RunEvent,
            .region = 7,
            .route = std::vector<std::size_t>(40, 9),
            .seats = {{.upgrades = {"gone", "twin"}, .damage = 50}},
            .offer = {"gone"}};
    clamp_to_definitions(expedition(), run);
    apply_choice(expedition(), run, choices_of(expedition(), run).at(0));
    CHECK(current_sector(expedition(), run).kind == SectorKind::Boss);
    CHECK(load_sector(expedition(), run)->level.loadouts[0].upgrades ==
          std::vector{upgrade_id("twin")});
    CHECK(run.seats[0].upgrades.size() == 2);
}

TEST_CASE("the daily run depends only on the date") {
    std::set<std::string> hulls;
    for (int day = 10; day < 29; ++day)
        hulls.insert(daily_setup(expedition(), "2027-02-" + std::to_string(day), 1).hulls.at(0));
    CHECK(hulls.size() > 2);
    CHECK(daily_setup(expedition(), "2027-02-10", 2).seed == 20270210);
}
