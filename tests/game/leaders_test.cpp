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
    const SquadPlaybook& playbook = game.match.content->assets.playbooks.all().front();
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

TEST_CASE("the director comes to favour different tactics against different players",
          "[many-plays]") {
    // Returns each tactic's fraction of the sorties, over all the seeds.
    const auto shares_against = [](test::ScriptedPlayer style) {
        std::map<std::string, float> shares;
        float all = 0;
        for (const std::uint64_t seed : test::seeds(10)) {
            for (const auto& [name, count] : test::count_sorties_against(style, seed)) {
                shares[name] += static_cast<float>(count);
                all += static_cast<float>(count);
            }
        }
        for (auto& [name, share] : shares) share /= all;
        return shares;
    };
    auto camper = shares_against(test::ScriptedPlayer::Camper);
    auto runner = shares_against(test::ScriptedPlayer::Runner);
    REQUIRE(camper.size() > 2);
    // Carefully aimed tactics work best against a player who keeps still.
    CHECK(camper["snipe"] + camper["pincer"] > 1.4f * (runner["snipe"] + runner["pincer"]));
    CHECK(runner["dreadnought"] > 1.4f * camper["dreadnought"]);
}
