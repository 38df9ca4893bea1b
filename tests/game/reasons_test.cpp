// The reasons that the overlays, the lab and the event log give for a planner's decisions, and the
// timeline's account of its steps.
#include "brains/explain/trace_text.hpp"
#include "brains/planning/decision_maker.hpp"
#include "support/catch.hpp"
#include "support/recorded_match.hpp"

using namespace toroids;
using namespace toroids::test;

namespace {

// Returns a level with one Hunter's hull and no rocks. `brain` is the rest of its planner's brain.
std::shared_ptr<const GameContent> level_with_planner(const std::string& brain) {
    const auto level = level_from(
        "objective = 'survive'\nplayer = { at = [600, 540] }\n"
        "ship = [{ type = 'hunter', at = [1000, 540], heading = 180, brain = 'duellist' }]");
    return with_edited_file(*level, "brains/duellist.toml", "extends = \"hunter\"",
                            "extends = 'reflexes'\nimagined = ['done', 'key', 'other']\n" + brain);
}

struct PlannerReasons {
    explicit PlannerReasons(const std::string& brain, float seconds = 3)
        : game(level_with_planner(brain)) {
        game.run(seconds);
        for (const MindTrace& trace : game.mind_traces) {
            if (const auto* record = std::get_if<GoapPlanRecord>(&trace.event))
                records.push_back(*record);
        }
        REQUIRE_FALSE(records.empty());
    }

    const GoapDef& goap() const {
        const auto& brains = game.match.content->assets.brains;
        return *brains[*brains.find("duellist")].decision_maker_as<GoapDef>();
    }
    // Every reason given for a goal or an action, in any decision, with one on each line.
    std::string against(const std::string& name) const {
        std::string all;
        for (const GoapPlanRecord& record : records) {
            const auto plans = rejected_plans(goap(), record);
            for (const auto& list : {rejected_goals(goap(), record.decision), plans,
                                     rejected_actions(goap(), record, plans)}) {
                const auto found = std::ranges::find(list, name, &RejectedPlanReason::name);
                if (found != list.end()) all += found->why + "\n";
            }
        }
        return all;
    }
    std::string for_replanning() const {
        std::string all;
        for (const GoapPlanRecord& record : records) all += reason_for(goap(), record) + "\n";
        return all;
    }

    TestMatch game;
    std::vector<GoapPlanRecord> records;
};

}  // namespace

TEST_CASE("a goal on cooldown says whether it was met or had no plan") {
    const PlannerReasons reasons(R"(
        planner.actions = []
        action = [{ name = 'work', does = 'wait', gives = ['done'], lasts = 0.2 },
                  { name = 'unlock', does = 'wait', needs = ['key'], gives = ['other'] }]
        goal = [{ name = 'locked', wants = ['other'] }, { name = 'easy', wants = ['done'], rest = 1 }])");
    CHECK_THAT(reasons.against("locked"),
               has_text("its last search found no plan") && !has_text("met"));
    CHECK_THAT(reasons.against("easy"),
               has_text("it was met, and rests for 1.0 s more") && !has_text("no plan"));
}

TEST_CASE("an action that cannot run says what it lacks") {
    const PlannerReasons reasons(R"(
        planner.actions = []
        action = [{ name = 'work', does = 'wait', gives = ['done'], lasts = 0.5 },
                  { name = 'hide', does = 'take_cover', gives = ['done'] },
                  { name = 'heal', does = 'mend', gives = ['done'] },
                  { name = 'moor', does = 'dock', gives = ['done'] },
                  { name = 'fetch', does = 'collect', gives = ['done'] }]
        goal = [{ name = 'easy', wants = ['done'] }])");
    CHECK_THAT(reasons.against("hide"), has_text("no rock is fit for cover"));
    CHECK_THAT(reasons.against("heal"), has_text("lacks the gadget"));
    CHECK_THAT(reasons.against("moor"), has_text("knows of no depot"));
    CHECK_THAT(reasons.against("fetch"), has_text("knows of no pickup"));
}

TEST_CASE("an impossible action is told apart from one that only costs more") {
    const PlannerReasons reasons(R"(
        planner.actions = []
        action = [{ name = 'work', does = 'wait', needs = ['other'], gives = ['done'] },
                  { name = 'cheap', does = 'wait', gives = ['other'], cost = 2 },
                  { name = 'dear', does = 'wait', gives = ['other'], cost = 7 },
                  { name = 'locked', does = 'wait', needs = ['key'], gives = ['other'], cost = 0 }]
        goal = [{ name = 'easy', wants = ['done'] }])",
                                 1);
    CHECK(reasons.against("dear") == "the best plan with it costs 8.0, against 3.0\n");
    CHECK(reasons.against("locked") == "no plan: nothing available gives key\n");
}

TEST_CASE("a ship that plans again says which step went wrong, and how") {
    const auto [keys, expected] = GENERATE(table<std::string, std::string>(
        {{"does = 'wait', limit = 0.5", "work ran past its limit of 0.5 s"},
         {"does = 'wait', while = 'health < 0.5'", "work failed its condition 'health < 0.5'"},
         {"does = 'launch'", "work reported a failure"},
         {"does = 'stop'", "work got nowhere for 1 s"}}));
    const PlannerReasons reasons(
        "planner = { actions = [], patience = 1 }\ngoal = [{ name = 'easy', wants = ['done'] }]\n"
        "action = [{ name = 'work', gives = ['done'], " +
        keys + " }]");
    CHECK_THAT(reasons.for_replanning(), has_text(expected));
}

TEST_CASE("a plan that the facts have broken names the step and the fact") {
    const PlannerReasons reasons(R"(
        facts.near = 'enemy_distance < 500'
        planner.actions = []
        action = [{ name = 'back_off', does = 'flee', gives = ['key'] },
                  { name = 'work', does = 'wait', needs = ['key', 'near'], gives = ['done'] }]
        goal = [{ name = 'easy', wants = ['done'] }])");
    CHECK_THAT(reasons.for_replanning(), has_text("work would no longer have near"));
}

TEST_CASE("the timeline shows a step for as long as it runs, and no longer") {
    const auto level = GENERATE(as<std::string>{}, "", "trials/hunter", "trials/dreadnought");
    RecordedMatch game(make_replay_header(level.empty() ? level_with_planner(R"(
        planner.actions = []
        action = [{ name = 'work', does = 'wait', gives = ['done'], lasts = 0.5 }]
        goal = [{ name = 'easy', wants = ['done'], rest = 1 }])")
                                                        : shipped_level(level)));
    int step_ticks = 0;
    for (int i = 0; i < 10 * ticks_per_second; ++i) {
        game.tick();
        for (const Mind& mind : game.match().minds) {
            const BrainDef& brain = game.match().content->assets.brains[mind.brain];
            if (!brain.decision_maker) continue;
            std::vector<std::string> running;
            for (const std::size_t index : running_behaviours(mind)) {
                if (brain.behaviour(mind.decision.run.leaf()).deliberates)
                    running.push_back(name_of(*brain.decision_maker, index));
            }
            step_ticks += running.empty() ? 0 : 1;
            if (running.empty()) running = {brain.machine->path_name(mind.decision.run.leaf())};
            const TimelineTrack& track = game.history.timeline().tracks().at(track_of(mind.id));
            REQUIRE_THAT(running,
                         Catch::Matchers::VectorContains(track.bar_at(game.history.now())->name));
        }
    }
    CHECK(step_ticks > 0);
}
