// Tests of the campaign as a whole: its structure, fairness, difficulty settings and debriefs.
#include <set>

#include "match/ploy_statistics.hpp"
#include "sim/modes/director.hpp"
#include "support/catch.hpp"
#include "support/fairness_metrics.hpp"
#include "support/fight_metrics.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

PloyStatistics collect_ploy_statistics(TestMatch& game, float seconds) {
    PloyStatistics statistics;
    for (int i = to_ticks(seconds).count; i > 0 && !game.world().progress.outcome; --i) {
        game.tick();
        statistics.record(game.match, game.report);
    }
    return statistics;
}

int tries_of(const PloyStatistics& statistics, const std::string& name) {
    const EnemyPloys& ploys = test::shipped_assets().ploys;
    const std::vector<PloyStatistics::PloyTally> tried = statistics.ranked(ploys);
    const auto found =
        std::ranges::find(tried, ploys.find(name).value(), &PloyStatistics::PloyTally::ploy);
    return found != tried.end() ? found->tries : 0;
}

}  // namespace

TEST_CASE("twelve levels make three acts, each ending in a boss of its own") {
    const std::vector<std::string> levels = test::campaign_levels();
    REQUIRE(levels.size() == 12);
    std::set<std::string_view> objectives;
    std::set<ShipTypeId> bosses;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const LevelDef& level = test::shipped_level(levels[i])->level;
        objectives.insert(level.objective.name);
        CHECK(level.act == test::shipped_level(levels[i - i % 4])->level.act);
        if (i % 4 == 3 && test::shipped_assets().ships[level.target.value()].hull.boss)
            bosses.insert(*level.target);
    }
    CHECK(bosses.size() == 3);
    CHECK(objectives.size() == 6);
}

TEST_CASE("the first level prompts for every control within a minute, whatever the player does") {
    TestMatch game(test::shipped_level("campaign/01"), {}, GENERATE("", "fsm"));
    std::string taught;
    for (int tick = 0; tick < 60 * ticks_per_second; ++tick) {
        game.tick();
        if (!taught.ends_with(game.world().scripting.prompt))
            taught += game.world().scripting.prompt;
    }
    CHECK(game.world().scripting.prompt.empty());
    for (const char* control : {"{fire}", "{left}", "{thrust}", "{shield}", "{jump}"})
        CHECK_THAT(taught, has_text(control));
}

TEST_CASE("no wave is over before the player has fought it") {
    std::vector<std::string> levels = test::campaign_levels();
    levels.emplace_back("endless");
    for (const std::string& name : levels) {
        const LevelDef& level = test::shipped_level(name)->level;
        for (std::size_t i = 1; i < level.waves.size(); ++i) {
            int brought = 0;
            for (const WaveDef::SpawnGroup& group : level.waves[i - 1].groups) {
                const auto* squad = std::get_if<SquadDefId>(&group.def);
                const auto* ship = std::get_if<ShipSpawn>(&group.def);
                const bool is_rock = squad == nullptr && ship == nullptr;
                if (std::holds_alternative<PickupKind>(group.def) ||
                    (is_rock && !level.objective.must_clear_rocks) ||
                    (ship != nullptr && !level.is_hostile(ship->team)))
                    continue;
                brought +=
                    group.count * (squad ? static_cast<int>(level.squads[*squad].ships.size()) : 1);
            }
            CAPTURE(name, i);
            CHECK(brought > level.waves[i].when_left);
        }
    }
}

TEST_CASE("a planner and a pincer come in the first five minutes, and the arena is seldom empty",
          "[many-plays]") {
    constexpr std::size_t runs = 8;
    test::FightTotals totals;
    for (const std::uint64_t seed : test::seeds(runs)) {
        for (const char* level : {"campaign/02", "campaign/03"})
            test::measure_level(test::shipped_level(level), {.seed = seed}, "casual", totals);
    }
    CHECK(totals.empty_seconds < totals.seconds / 10);
    CHECK(totals.ploys.at("hunt").tries >= int{runs});
    CHECK(totals.ploys.at("pincer").tries > int{runs} / 2);
    for (const std::uint64_t seed : test::seeds(runs))
        test::measure_level(test::shipped_level("campaign/01"), {.seed = seed}, "casual", totals);
    CHECK(totals.seconds < 300 * runs);
}

TEST_CASE("no enemy hits without warning, and deaths are no likelier just after a spawn shield") {
    test::FairnessMetrics sum;
    const std::vector<std::string> levels = test::campaign_levels();
    for (const std::uint64_t seed : test::seeds(levels.size()))
        test::measure_fairness(test::shipped_level(levels[levels.size() - seed]),
                               {.seed = seed, .difficulty = Difficulty::Hard}, "novice", sum);
    REQUIRE(sum.enemy_hits > 0);
    REQUIRE(sum.after_shield.time > Ticks{});
    CHECK(sum.unwarned_hits == 0);
    CHECK(sum.after_shield.per_minute(sum.after_shield.deaths) <=
          sum.other_times.per_minute(sum.other_times.deaths));
}

TEST_CASE("on easy a leader never orders a pincer, and on normal it does") {
    const auto pincers_on = [](Difficulty difficulty) {
        TestMatch game(test::shipped_level("trials/pincer"), {.difficulty = difficulty});
        return tries_of(collect_ploy_statistics(game, 20), "pincer");
    };
    CHECK(pincers_on(Difficulty::Easy) == 0);
    CHECK(pincers_on(Difficulty::Normal) > 0);
}

TEST_CASE("a debrief accounts for every hit, and ranks ploys by their hits") {
    TestMatch game(test::shipped_level("campaign/06"), {}, "idle");
    const PloyStatistics statistics = collect_ploy_statistics(game, 300);
    const std::vector<PloyStatistics::PloyTally> tried =
        statistics.ranked(test::shipped_assets().ploys);
    int hits = statistics.accidental_hits();
    for (const PloyStatistics::PloyTally& tally : tried) hits += tally.hits;
    CHECK(hits == std::ranges::count_if(game.all<event::ShipHit>(),
                                        [](const auto& hit) { return hit.ship.seat.has_value(); }));
    CHECK(tried.at(0).hits > 0);
    CHECK(std::ranges::is_sorted(tried, std::greater(), &PloyStatistics::PloyTally::hits));
    CHECK(tries_of(statistics, "hunt") > 0);
}

TEST_CASE("a debrief credits a mine's hit to the mines ploy, however old the mine is") {
    TestMatch game(
        "player = { at = [960, 540], lives = 99 }\nship = [{ type = 'sapper', at = [500, 540] }]");
    PloyStatistics statistics;
    for (int tick = 0; tick < 90 * ticks_per_second; ++tick) {
        game.tick({.controls = {.thrust = 0.5f, .turn = 0.1f}});
        statistics.record(game.match, game.report);
    }
    const EnemyPloys& ploys = test::shipped_assets().ploys;
    const std::vector<PloyStatistics::PloyTally> tried = statistics.ranked(ploys);
    const auto by_mines = std::ranges::count_if(game.all<event::ShipHit>(), [](const auto& hit) {
        return hit.ship.seat && hit.damage.cause == DamageCause::Mine;
    });
    REQUIRE(by_mines > 0);
    CHECK(std::ranges::find(tried, ploys.find("mines").value(), &PloyStatistics::PloyTally::ploy)
              ->hits >= by_mines);
}

TEST_CASE("a debrief previews only the ploys that the next level can use at that difficulty") {
    const EnemyPloys& ploys = test::shipped_assets().ploys;
    const auto upcoming_ploys = [&](const std::string& level, Difficulty difficulty) {
        std::string names;
        for (const PloyStatistics::PloyTally& tally :
             PloyStatistics{}.upcoming(*test::shipped_level(level), difficulty))
            names += ploys.name(tally.ploy) + ' ';
        return names;
    };
    CHECK(upcoming_ploys("campaign/01", Difficulty::Normal).empty());
    CHECK(upcoming_ploys("campaign/02", Difficulty::Normal) == "seam rock ");
    CHECK_THAT(upcoming_ploys("campaign/07", Difficulty::Normal), has_text("pincer"));
    CHECK_THAT(upcoming_ploys("campaign/07", Difficulty::Easy), !has_text("pincer"));
}

TEST_CASE("the Matriarch takes damage except in her Brood state") {
    TestMatch game(
        "player = { at = [400, 540] }\nship = [{ type = 'matriarch', at = [900, 540] }]");
    game.player().health = 10000;
    std::map<bool, int> hurt;
    while (game.world().now < to_ticks(14)) {
        const Ship before = game.enemy();
        const bool is_brooding = game.state_of(before).starts_with("Nest/Brood");
        game.world().shots.push_back(
            {.mover = {game.world().space.moved(before.body.at, {-140, 0}), {900, 0}, 4},
             .owner = game.player().identity(),
             .expires = game.world().now + Ticks{20}});
        game.run(0.25f);
        if (is_brooding == game.state_of(game.enemy()).starts_with("Nest/Brood"))
            hurt[is_brooding] += before.health - game.enemy().health;
    }
    CHECK(hurt.at(true) == 0);
    CHECK(hurt.at(false) > 15);
}

TEST_CASE("in endless the director's ships gain in rank, and more of them may attack") {
    const auto in_wave = [](int wave) {
        TestMatch game(test::shipped_level("endless"));
        game.world().progress.waves_started = wave;
        game.seat().lives = 100;
        const auto is_sent = [](const Ship& ship) { return ship.sortie && ship.rank > 0; };
        game.run(12);
        const auto ranked = std::ranges::find_if(game.world().ships, is_sent);
        const GameContent& content = *game.match.content;
        if (ranked != game.world().ships.end()) {
            const ShipType& plain = content.assets.ships[ranked->type];
            CHECK(type_of(*ranked, content).hull.health >= 3 * plain.hull.health);
            CHECK(type_of(*ranked, content).weapon.wind_up == plain.weapon.wind_up);
        }
        game.world().director.pacing.phase = ai::Phase::BuildUp;
        return std::pair(ranked != game.world().ships.end(),
                         attack_tokens_per_player(game.world(), content.assets.rules));
    };
    CHECK(in_wave(2) == std::pair(false, 2));
    CHECK(in_wave(13) == std::pair(true, 4));
}
