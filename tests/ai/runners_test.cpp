// Tests of running trees, task networks and GOAP domains with functions that are bound by name.
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "ai/planning_helpers.hpp"
#include "support/catch.hpp"
#include "toroids/ai/decide/tree_builder.hpp"
#include "toroids/ai/decide/tree_runner.hpp"
#include "toroids/ai/planning/goap_builder.hpp"
#include "toroids/ai/planning/goap_runner.hpp"
#include "toroids/ai/planning/htn_builder.hpp"
#include "toroids/ai/planning/htn_runner.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

// Logs "+x" when action x starts, "x" when it is ticked, and "-x" when it stops.
struct LoggingAgent {
    std::map<char, Status> results;
    std::string log;
};

struct RunnerFixture : NamedFactsFixture {
    NumberKey ammo = schema.add_number("ammo");
    LoggingAgent agent;
    Ticks now;
    Status status = Status::Running;

    RunnerFixture() : NamedFactsFixture{"a", "b", "done", "danger", "safe"} {}

    // Binds one action for each letter.
    template <class Binding = ActionBinding<LoggingAgent>>
    static std::vector<Binding> logged(std::string_view letters) {
        std::vector<Binding> bindings;
        for (const char letter : letters) {
            bindings.push_back({{letter},
                                [=](LoggingAgent& self) {
                                    self.log += letter;
                                    return self.results[letter];
                                },
                                [=](LoggingAgent& self) { self.log += {'+', letter}; },
                                [=](LoggingAgent& self) { self.log += {'-', letter}; }});
        }
        return bindings;
    }
    std::string log() { return std::exchange(agent.log, {}); }
    std::string tick(const auto& runner, auto& run, auto&&... more) {
        status = runner.tick(agent, run, board, now, more...);
        now += {1};
        return log();
    }
};

struct GoapRunnerFixture : RunnerFixture {
    std::vector<GoapBinding<LoggingAgent>> bindings = logged<GoapBinding<LoggingAgent>>("xyzh");
    PlanRun run;
    Planner planner;
    ReplanTrace trace;

    // The plan for `work` is x and then y, or else z.
    GoapRunner<LoggingAgent> runner() const {
        GoapBuilder builder(schema);
        builder.imagined("done").action("x").effects("a");
        builder.action("y").preconditions("a").effects("done");
        builder.action("z").effects("done").cost(5).action("h").effects("safe");
        builder.goal("hide").wants("safe").when("danger").goal("work").wants("done").rest({50});
        return {builder.build({.period = {0}, .stall_timeout = {3}}), bindings};
    }
    std::string think() { return tick(runner(), run, planner, &trace); }
};

}  // namespace

TEST_CASE_METHOD(RunnerFixture, "a runner needs each action bound once, and no other") {
    const BehaviourTree tree =
        TreeBuilder(schema).sequence("s").action("x").action("walk").action("x").end().build();
    const auto binding = [&](std::vector<ActionBinding<LoggingAgent>> more) {
        more.push_back(logged("x").front());
        return refusal([&] { return TreeRunner(tree, more); });
    };
    const auto idle = [](LoggingAgent&) { return Status::Running; };
    CHECK(binding({{"Walk", idle}}) == "accepted");
    CHECK(binding({{"wlak", idle}}) == "cannot bind unknown action 'wlak'; did you mean 'walk'?");
    CHECK(binding({}) == "action 'walk' is not bound to a 'tick' function");
    CHECK(binding({{"walk"}}) == binding({}));
    CHECK(binding({{"walk", idle}, {"x", idle}}) == "action 'x' is bound twice");
}

TEST_CASE_METHOD(RunnerFixture, "a tree's runner calls the functions of each action by name") {
    const TreeRunner runner(
        TreeBuilder(schema).selector().action("x").when("a").action("y").end().build(),
        logged("yx"));
    TreeRun run;
    CHECK(tick(runner, run) == "+yy");
    set("a");
    CHECK(tick(runner, run) == "-y+xx");
    runner.stop(agent, run, board, now);
    CHECK(log() == "-x");
}

TEST_CASE_METHOD(RunnerFixture, "an HTN's runner runs each primitive, and applies its effects") {
    HtnBuilder builder(schema);
    builder.selector().primitive("h").when("danger").sequence().when("not done");
    builder.primitive("x").effects("ammo += 2").primitive("y").when("ammo > 1").effects("done");
    const HtnRunner runner(builder.end().end().build(), logged("xyh"));
    HtnRun run;
    CHECK(tick(runner, run) == "+xx");
    agent.results['x'] = Status::Success;
    CHECK(tick(runner, run) == "x-x");
    CHECK(status == Status::Running);
    CHECK(board.get(ammo) == 2);
    SECTION("to the end") {
        agent.results['y'] = Status::Success;
        CHECK(tick(runner, run) == "+yy-y");
        CHECK(status == Status::Success);
        CHECK(tick(runner, run).empty());
        CHECK(status == Status::Failure);
    }
    SECTION("but not those of one that fails") {
        agent.results['y'] = Status::Failure;
        tick(runner, run);
        CHECK(status == Status::Failure);
        CHECK_FALSE(board.flags.any());
    }
    SECTION("but not one whose precondition has just been lost") {
        board.set(ammo, 0);
        CHECK(tick(runner, run) == "+xx-x");
    }
    SECTION("until a better plan interrupts") {
        CHECK(tick(runner, run) == "+yy");
        set("danger");
        CHECK(tick(runner, run) == "-y+hh");
        runner.stop(agent, run, now);
        CHECK(log() == "-h");
        CHECK_FALSE(run.current());
    }
}

TEST_CASE_METHOD(GoapRunnerFixture, "a GOAP runner runs each step, and applies sensed effects") {
    for (int i = 0; i < 9; ++i) REQUIRE(think() == (i == 0 ? "+xx" : "x"));
    agent.results = {{'x', Status::Success}, {'y', Status::Success}};
    CHECK(think() == "x-x");
    CHECK(status == Status::Running);
    CHECK(think() == "+yy-y");
    CHECK(status == Status::Success);
    CHECK(board.flags == literals("a").yes);
    // The goal rests, even if the runner is stopped as soon as it succeeds, as a tree would do.
    if (GENERATE(false, true)) runner().stop(agent, run, board, now);
    CHECK(think().empty());
    CHECK(status == Status::Failure);
}

TEST_CASE_METHOD(GoapRunnerFixture, "a GOAP runner finds another plan") {
    SECTION("after a failure") {
        agent.results['x'] = Status::Failure;
        CHECK(think() == "+xx-x");
        CHECK(think() == "+zz");
        CHECK(trace.reason == ReplanReason::Failed);
    }
    SECTION("after a stall") {
        bindings[0].to_go = [](const LoggingAgent&) { return 1.0f; };
        for (int i = 0; i < 3; ++i) think();
        CHECK(think() == "-x+zz");
        CHECK(trace.reason == ReplanReason::Stalled);
    }
    SECTION("when an action costs more") {
        const Cost extra = GENERATE(4.0, Cost{ruled_out});
        bindings[0].extra_cost = [=](const LoggingAgent&) { return extra; };
        CHECK(think() == "+zz");
        CHECK(trace.costs[0] == 1 + extra);
    }
    SECTION("for a higher goal, unless the step is committed") {
        const bool is_committed = GENERATE(false, true);
        bindings[0].is_committed = [=](const LoggingAgent&) { return is_committed; };
        think();
        set("danger");
        CHECK(think() == (is_committed ? "x" : "-x+hh"));
    }
    SECTION("after it was stopped") {
        think();
        runner().stop(agent, run, board, now);
        CHECK(think() == "-x+xx");
    }
}

TEST_CASE_METHOD(GoapRunnerFixture, "a GOAP runner starts no step whose precondition was undone") {
    agent.results['x'] = Status::Success;
    think();
    set("a", false);
    CHECK(think() == "+xx-x");
    CHECK(trace.reason == ReplanReason::Broken);
    CHECK(trace.fault.unmet == literals("a"));
}

TEST_CASE_METHOD(RunnerFixture, "a retry delay follows a failure, and no other ending") {
    TreeBuilder builder(schema);
    builder.selector().action("h").when("danger").action("x").when("not a").retry_delay({3});
    const TreeRunner runner(builder.action("y").end().build(), logged("hxy"));
    TreeRun run;
    tick(runner, run);
    for (const char* interruption : {"danger", "a"}) {
        set(interruption);
        tick(runner, run);
        set(interruption, false);
        CHECK(tick(runner, run).ends_with("+xx"));
    }
    agent.results['x'] = Status::Success;
    tick(runner, run);
    agent.results['x'] = Status::Failure;
    for (const char* expected : {"+xx-x+yy", "y", "y", "-y+xx-x+yy"})
        CHECK(tick(runner, run) == expected);
}

TEST_CASE_METHOD(RunnerFixture, "an HTN plan is not interrupted by its own effects") {
    const NumberKey noise = schema.add_number("noise");
    HtnBuilder builder(schema);
    builder.sequence().when("noise >= 0").primitive("x").selector("burst");
    builder.primitive("h").when("ammo < 1").sequence().primitive("y").effects("ammo -= 1");
    const HtnRunner runner(builder.task("burst").end().end().end().build(), logged("xyh"));
    agent.results = {{'x', Status::Success}, {'y', Status::Success}, {'h', Status::Success}};
    board.set(ammo, 3);
    const float drift = GENERATE(0.0f, 0.125f);
    HtnRun run;
    for (const char* expected : {"+xx-x", "+yy-y", "+yy-y", "+yy-y", "+hh-h"}) {
        REQUIRE(tick(runner, run) == expected);
        board.set(noise, board.get(noise) + 1);
        board.set(ammo, board.get(ammo) + drift);
    }
    CHECK(status == Status::Success);
}
