// Tests of the AI that commands other ships: squad leaders and the director.
#include <set>

#include "brains/explain/trace_text.hpp"
#include "support/catch.hpp"
#include "support/tactics_metrics.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

std::set<std::string> tasks_ordered_in(const TestMatch& game) {
    std::set<std::string> tasks;
    const Assets& assets = game.match.content->assets;
    const SquadPlaybook& playbook =
        assets.playbooks[assets.ships[assets.ships.find("leader").value()].playbook.value()];
    for (const SquadTrace& trace : game.squad_traces) {
        if (const auto* order = std::get_if<squad_event::TaskAssigned>(&trace.event))
            tasks.insert(top_level_task_name(playbook, order->plan, order->entry));
    }
    return tasks;
}

bool has_standing_order(TestMatch& game) {
    return game.squad().leader_state && game.squad().leader_state->active_order;
}

}  // namespace

TEST_CASE("the halves of a pincer arrive together, from opposite sides", "[many-plays]") {
    const std::string pilot = GENERATE("idle", "novice", "fsm");
    const auto seeds = test::seeds(100);
    const auto good = std::ranges::count_if(seeds, [&](auto seed) {
        const auto pincer = test::measure_pincer(seed, pilot);
        return pincer && pincer->is_good();
    });
    CAPTURE(pilot);
    CHECK(good * 100 >= std::ssize(seeds) * 80);
}

TEST_CASE("the hammer goes the other way round the world, and the anvil does not") {
    TestMatch game(test::shipped_level("trials/pincer"));
    while (!has_standing_order(game)) game.tick();
    const auto assignments = game.squad().leader_state->assignments;
    std::map<ShipId, float> flown;
    for (int i = 0; i < to_ticks(4).count; ++i) {
        game.tick();
        for (const Ship& ship : game.world().ships)
            flown[ship.id] += ship.body.velocity.x * tick_seconds;
    }
    REQUIRE(assignments.size() == 6);
    for (const SquadMemberAssignment& assignment : assignments)
        CHECK((flown[assignment.ship] > 700) == (assignment.kind == SquadAssignmentKind::Hammer));
}

TEST_CASE("leaders order every manoeuvre in the playbook", "[many-plays]") {
    const std::set<std::string> book{"bait",  "escort",  "focus_fire",        "pincer",
                                     "press", "regroup", "suppress_and_flank"};
    std::set<std::string> tasks;
    for (std::uint64_t seed = 1; seed <= 40 && tasks != book; ++seed) {
        for (const char* level : {"campaign/07", "trials/led-vs-loose"}) {
            TestMatch game(test::shipped_level(level), {.seed = seed}, "novice");
            game.finish();
            tasks.merge(tasks_ordered_in(game));
        }
    }
    CHECK(tasks == book);
}

TEST_CASE("each ship carries an order out with its own brain") {
    TestMatch game(
        "objective = 'survive'\nplayer = { at = [760, 540] }\nsquad = [{ name = 's', ships = { "
        "leader = 1, stalker = 1, hunter = 2 }, at = [1250, 540], heading = 180 }]");
    while (!has_standing_order(game)) game.tick();
    game.run(1);
    for (const Ship& ship : game.world().ships) {
        if (ship.seat) continue;
        const Mind& mind = *find_by_id(game.match.minds, ship.id);
        if (const auto* goap_state = std::get_if<GoapState>(&mind.decision.decision_maker)) {
            const ai::GoapDomain& domain =
                game.match.content->assets.brains[mind.brain].decision_maker_as<GoapDef>()->domain;
            CHECK(domain.goal(goap_state->run.goal.value()).name == "obey");
        } else {
            CHECK(game.type_of(ship) != "hunter");
            CHECK_THAT(game.state_of(ship), has_text("Orders"));
        }
    }
}

TEST_CASE("when the leader dies its plan ends, and the squad regroups") {
    TestMatch game(test::shipped_level("trials/pincer"));
    while (!has_standing_order(game)) game.tick();
    game.run(1);
    game.destroy(game.squad().leader_state->leader);
    game.run(0.5f);
    CHECK(game.state_of(game.squad()) == "Regroup");
    game.squad_traces.clear();
    game.run(10);
    CHECK(tasks_ordered_in(game).empty());
}

TEST_CASE("the director builds up, peaks and rests, and sends ships only while it builds up") {
    TestMatch game(test::shipped_level("endless"), {}, "novice");
    game.seat().lives = 100;
    game.run(240);
    ai::Phase phase = ai::Phase::BuildUp;
    int lulls = 0;
    for (const auto& [when, event] : game.events) {
        if (const auto* paced = std::get_if<event::PacingChanged>(&event)) {
            CHECK(index_of(paced->pacing.phase) == (index_of(phase) + 1) % 3);
            phase = paced->pacing.phase;
            lulls += phase == ai::Phase::Lull ? 1 : 0;
        }
        if (std::holds_alternative<event::SortieSent>(event)) CHECK(phase == ai::Phase::BuildUp);
    }
    CHECK(lulls >= 3);
    CHECK(game.all<event::SortieSent>().size() >= 5);
}

namespace {

// Plays `endless` with a player who destroys the ships of every tactic within a few seconds, except
// those of `weakness`. Returns that tactic's share of the sorties once all have had time for a try.
float share_sent_of_weakness(TacticId weakness, bool learns, std::uint64_t seed) {
    constexpr int wave_with_every_tactic = 10;
    TestMatch game(test::endless_with_director(learns), {.seed = seed});
    World& world = game.world();
    world.progress.waves_started = wave_with_every_tactic;
    game.seat().lives = 100000;
    const auto is_beaten = [&](const Ship& ship) {
        const DirectorSortie* sortie =
            ship.sortie ? find_by_id(world.director.sorties, *ship.sortie) : nullptr;
        return sortie != nullptr && !type_of(ship, *game.match.content).hull.fixture &&
               world.now - sortie->sent > to_ticks(sortie->tactic == weakness ? 25 : 4);
    };
    while (world.now < to_ticks(480)) {
        game.tick();
        for (const Ship& ship : world.ships) {
            if (is_beaten(ship))
                world.shots.push_back({.mover = {ship.body.at, ship.body.velocity + Vec2{1, 0}, 1},
                                       .owner = {.team = game.match.content->level.player->team},
                                       .expires = world.now + Ticks{2},
                                       .damage = ship.health});
        }
    }
    auto sorties = game.all<event::SortieSent>();
    std::erase_if(sorties, [](const auto& sortie) { return sortie.tick < to_ticks(180); });
    return static_cast<float>(std::ranges::count(sorties, weakness, &event::SortieSent::tactic)) /
           static_cast<float>(sorties.size());
}

}  // namespace

TEST_CASE("the director sends more of whichever tactic the player is weak against",
          "[many-plays]") {
    const std::size_t tactics = test::shipped_level("endless")->level.tactics.all().size();
    const auto mean_share = [&](bool learns) {
        float sum = 0;
        for (const std::uint64_t seed : test::seeds(tactics))
            sum += share_sent_of_weakness(static_cast<TacticId>(seed % tactics), learns, seed);
        return sum / static_cast<float>(tactics);
    };
    CHECK(mean_share(true) > 4 * mean_share(false));
}

TEST_CASE("harm that a sortie does after its trial still counts towards its tactic") {
    TestMatch game(R"(objective = "survive"
        player = { at = [960, 540], lives = 99 }
        rules.director = { trial = 1, interval = 1, pressure = 1 }
        tactic = [{ name = "raid", ship = [{ type = "raider" }] }])");
    game.run(40);
    const auto scores = game.all<event::SortieScored>();
    REQUIRE(game.all<event::SortieSent>().size() == 1);
    CHECK(scores.front().reward == 0);
    CHECK(scores.back().reward > 0);
    CHECK(game.world().director.bandit.arms.at(0).mean() == about(scores.back().reward, 0.001f));
}
