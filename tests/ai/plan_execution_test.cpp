// Tests of GOAP goal selection, plan execution monitoring and replanning.
#include <cmath>

#include "ai/planning_helpers.hpp"
#include "support/catch.hpp"
#include "toroids/ai/planning/processor.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

using VerdictKind = Verdict::Kind;
using GoalVerdictKinds = std::vector<VerdictKind>;

// An agent whose goal `survive` outranks `kill`, and for which shooting is cheaper than ramming.
struct GoapAgentFixture : NamedFactsFixture {
    GoapDomain domain;
    PlanRun run;
    Planner planner;
    Ticks now;
    std::vector<Cost> costs;
    std::optional<ReplanTrace> decision;

    GoapAgentFixture()
        : NamedFactsFixture{"ammo", "loaded", "dead", "danger", "cover", "safe", "mine"} {
        domain.actions = {{"load", literals("ammo"), literals("loaded"), 1},
                          {"shoot", literals("loaded"), literals("dead and not loaded"), 1},
                          {"ram", {}, literals("dead"), 5},
                          {"hide", literals("cover"), literals("safe"), 1},
                          {"blast", literals("mine"), literals("dead"), 1}};
        domain.goals = {{"survive", literals("safe"), when("danger")},
                        {"kill", literals("dead"), {}, {50}}};
        set("ammo");
    }

    std::optional<ReplanReason> think(int tick, bool abandon = false) {
        now = {tick};
        decision.reset();
        const auto reason = review(domain, run, board, now, abandon);
        if (!reason) return reason;
        costs.clear();
        for (const PlanAction& action : domain.actions) costs.push_back(action.cost);
        decision = decide(domain, run, *reason, board, costs, planner, now);
        return reason;
    }
    void report(Status status) { run.report({status}, now); }
    std::string current_action_name() const {
        return run.current() ? domain.action(*run.current()).name : "";
    }
    GoalVerdictKinds verdicts() const {
        GoalVerdictKinds kinds;
        for (const Verdict& verdict : decision.value().verdicts) kinds.push_back(verdict.kind);
        return kinds;
    }

    // The tick at which the first step stalls, or zero if it does not.
    template <class Report>
    int stalls_at(Report progress_at) {
        think(0);
        for (int tick = 1; tick < 600; ++tick) {
            run.report(progress_at(static_cast<float>(tick)), {tick});
            if (think(tick) == ReplanReason::Stalled) return tick;
        }
        return 0;
    }

    // Changes the first goal so that its plan takes `length` steps.
    void make_first_goal_long(std::size_t length) {
        for (std::size_t i = 64; i < 64 + length; ++i)
            domain.actions.push_back({"step", {facts_at({i})}, {facts_at({i + 1})}});
        domain.goals[0].wants = {facts_at({64 + length})};
        board.set(flag(64), true);
        set("danger");
    }
};

}  // namespace

TEST_CASE_METHOD(GoapAgentFixture,
                 "an idle agent plans and finishes, and the goal goes on cooldown") {
    REQUIRE(think(0) == ReplanReason::Idle);
    CHECK(verdicts() == GoalVerdictKinds{VerdictKind::Unwanted, VerdictKind::Chosen});
    CHECK(decision->cost == 2);
    CHECK(decision->steps.size() == 2);
    CHECK(current_action_name() == "load");
    report(Status::Success);
    CHECK_FALSE(think(5));
    CHECK(current_action_name() == "shoot");
    CHECK(run.began == Ticks{5});
    report(Status::Success);
    REQUIRE(think(10) == ReplanReason::Finished);
    CHECK(verdicts() == GoalVerdictKinds{VerdictKind::Unwanted, VerdictKind::Resting});
    CHECK(decision->verdicts[1].cooldown.cause == VerdictKind::Met);
    CHECK(decision->verdicts[1].cooldown.until == Ticks{60});
    CHECK_FALSE(run.current());
    CHECK_FALSE(think(59));
    CHECK(think(60) == ReplanReason::Idle);
}

TEST_CASE_METHOD(GoapAgentFixture,
                 "a goal that is met, or has no plan, is skipped with its reason") {
    set("danger");
    SECTION("met") {
        set("safe");
        think(0);
        CHECK(verdicts() == GoalVerdictKinds{VerdictKind::Met, VerdictKind::Chosen});
    }
    SECTION("no plan") {
        think(0);
        CHECK(verdicts() == GoalVerdictKinds{VerdictKind::NoPlan, VerdictKind::Chosen});
        CHECK(describe(decision->verdicts[0].lacking, schema) == "cover");
    }
}

TEST_CASE_METHOD(GoapAgentFixture, "a goal whose plan is too long is skipped") {
    const std::size_t extra = GENERATE(0U, 1U);
    make_first_goal_long(max_plan_length + extra);
    think(0);
    CHECK(verdicts()[0] == (extra == 0 ? VerdictKind::Chosen : VerdictKind::TooLong));
}

TEST_CASE_METHOD(GoapAgentFixture, "the first success or failure is kept until the next review") {
    think(0);
    report(Status::Failure);
    report(Status::Success);
    report(Status::Running);
    CHECK(think(1) == ReplanReason::Failed);
}

TEST_CASE_METHOD(GoapAgentFixture, "a failed action is banned for a while, and then tried again") {
    think(0);
    report(Status::Failure);
    REQUIRE(think(1) == ReplanReason::Failed);
    CHECK(current_action_name() == "ram");
    CHECK(costs[0] == ruled_out);
    REQUIRE(think(90, true) == ReplanReason::Abandoned);
    CHECK(current_action_name() == "ram");
    think(91, true);
    CHECK(current_action_name() == "load");
}

TEST_CASE_METHOD(GoapAgentFixture,
                 "a plan breaks when a later step becomes invalid, and not before") {
    domain.actions[1].preconditions = literals("loaded and not danger");
    think(0);
    set("ammo", false);
    CHECK_FALSE(think(1));
    set("danger");
    CHECK(think(2) == ReplanReason::Broken);
    CHECK(current_action_name() == "ram");
    CHECK(costs[0] == 1);
}

TEST_CASE_METHOD(GoapAgentFixture,
                 "a higher-priority goal interrupts a plan, a cheaper plan does not") {
    think(0);
    set("mine");
    for (int tick = 1; tick < 100; ++tick) REQUIRE_FALSE(think(tick));
    set("danger");
    set("cover");
    REQUIRE(think(100) == ReplanReason::Outranked);
    CHECK(verdicts() == GoalVerdictKinds{VerdictKind::Chosen, VerdictKind::Outranked});
    for (int tick = 101; tick < 200; ++tick) {
        set("danger", tick % 2 == 0);
        REQUIRE_FALSE(think(tick));
    }
    CHECK(current_action_name() == "hide");
}

TEST_CASE_METHOD(GoapAgentFixture,
                 "a higher goal with no plan is seldom retried and never interrupts") {
    domain.retry = {GENERATE(0, 30)};
    think(0);
    set("danger");
    std::vector<int> searches;
    for (int tick = 1; tick <= 45; ++tick) {
        if (think(tick)) searches.push_back(tick);
        REQUIRE_FALSE(decision);
    }
    CHECK(searches == (domain.retry.count == 0 ? std::vector{12, 24, 36} : std::vector{12, 42}));
    CHECK(current_action_name() == "load");
    CHECK(run.began == Ticks{0});
}

TEST_CASE_METHOD(GoapAgentFixture, "a higher-priority goal waits for a committed step") {
    think(0);
    set("danger");
    set("cover");
    run.report({.committed = true}, now);
    CHECK_FALSE(think(20));
    run.report({}, now);
    CHECK(think(21) == ReplanReason::Outranked);
}

TEST_CASE_METHOD(GoapAgentFixture,
                 "a step stalls only if it makes no progress and is not waiting") {
    SECTION("standing still, however far away") {
        const float far = GENERATE(5.0f, 1e9f, std::numeric_limits<float>::infinity());
        CHECK(stalls_at([&](float) { return ActionProgress{.to_go = far}; }) == 181);
        CHECK(current_action_name() == "ram");
    }
    SECTION("creeping") {
        CHECK(stalls_at([](float t) { return ActionProgress{.to_go = 5 - t / 10000}; }) == 181);
    }
    SECTION("going to and fro") {
        CHECK(stalls_at([](float t) { return ActionProgress{.to_go = 5 + std::sin(t)}; }) > 0);
    }
    SECTION("closing slowly") {
        CHECK(stalls_at([](float t) { return ActionProgress{.to_go = 5 - t / 500}; }) == 0);
    }
    SECTION("waiting") {
        CHECK(stalls_at([](float) { return ActionProgress{.to_go = 5, .waiting = true}; }) == 0);
    }
}

TEST_CASE_METHOD(GoapAgentFixture,
                 "a plan-only fact is true only once the current plan has set it") {
    domain.imagined = literals("loaded").yes;
    domain.actions.push_back({"close", literals("loaded"), literals("cover"), 1});
    domain.actions[1].preconditions = literals("loaded and cover");
    set("loaded");
    think(0);
    REQUIRE(current_action_name() == "load");
    set("loaded", false);
    report(Status::Success);
    think(1);
    CHECK_FALSE(think(2));
    CHECK(current_action_name() == "close");
    think(3, true);
    CHECK(current_action_name() == "load");
    CHECK_FALSE(run.plan_only_facts.any());
}

TEST_CASE_METHOD(GoapAgentFixture,
                 "goals share one budget, and a starved goal is planned next time") {
    make_first_goal_long(8);
    domain.budget = 5;
    think(0, true);
    CHECK_FALSE(run.current());
    PlanRun fresh;
    decision = decide(domain, fresh, ReplanReason::Abandoned, board, costs, planner, now);
    CHECK(verdicts() == GoalVerdictKinds{VerdictKind::OverBudget, VerdictKind::OverBudget});
    CHECK(decision->expanded == 5);
    REQUIRE(think(12) == ReplanReason::Idle);
    CHECK(verdicts() == GoalVerdictKinds{VerdictKind::Resting, VerdictKind::Chosen});
    CHECK(decision->verdicts[0].cooldown.cause == VerdictKind::OverBudget);
}

TEST_CASE_METHOD(GoapAgentFixture,
                 "alternatives give each other plan's cost, or its missing facts") {
    think(0);
    auto others = alternatives(domain, *decision, costs);
    REQUIRE(others.size() == 2);
    CHECK(domain.action(others[0].action).name == "ram");
    CHECK(others[0].cost == 5);
    CHECK(others[1].cost == ruled_out);
    CHECK(describe(others[1].lacking, schema) == "mine");

    costs[4] = ruled_out;
    others = alternatives(domain, *decision, costs);
    CHECK(others[1].cost == ruled_out);
    CHECK_FALSE(others[1].lacking.any());
    CHECK(alternatives(domain, {}, costs).empty());
}

TEST_CASE_METHOD(GoapAgentFixture,
                 "the cheapest plan with an action has its cost, or its missing facts") {
    think(0);
    const auto with = [&](int action) {
        return cheapest_plan_with(domain, *decision, costs, static_cast<ActionKey>(action)).value();
    };
    CHECK(with(0).cost == decision->cost);
    CHECK(with(2).cost == 5);
    CHECK(with(3).status == PlanStatus::NoPlan);
    CHECK(describe(with(3).lacking & domain.actions[3].preconditions, schema) == "cover");
}

TEST_CASE_METHOD(GoapAgentFixture, "a forced goal overrules the rest, until it is met") {
    set("cover");
    run.forced_goal = GoalKey{0};
    think(0);
    CHECK(current_action_name() == "hide");
    CHECK(verdicts() == GoalVerdictKinds{VerdictKind::Chosen, VerdictKind::Overruled});
    CHECK(planner.stats().searches == 1);
    set("safe");
    report(Status::Success);
    think(20);
    think(40);
    CHECK(current_action_name() == "load");
    CHECK_FALSE(run.forced_goal);
}
