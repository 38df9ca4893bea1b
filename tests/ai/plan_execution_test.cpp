// Tests of GOAP goal selection, plan execution monitoring and replanning.
#include <cmath>
#include <limits>
#include <utility>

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
    std::vector<PlanAction> actions;
    std::vector<Goal> goals;
    FactSet imagined;
    GoapSettings settings;
    PlanRun run;
    Planner planner;
    Ticks now;
    std::vector<Cost> costs;  // Empty unless a test overrides the costs of the actions.
    std::optional<ReplanTrace> decision;

    GoapAgentFixture()
        : NamedFactsFixture{"ammo", "loaded", "dead", "danger", "cover", "safe", "mine"} {
        actions = {{"load", literals("ammo"), literals("loaded"), 1},
                   {"shoot", literals("loaded"), literals("dead and not loaded"), 1},
                   {"ram", {}, literals("dead"), 5},
                   {"hide", literals("cover"), literals("safe"), 1},
                   {"blast", literals("mine"), literals("dead"), 1}};
        goals = {{"survive", literals("safe"), when("danger")},
                 {"kill", literals("dead"), {}, {50}}};
        set("ammo");
    }

    GoapDomain domain() const { return {schema, actions, goals, imagined, settings}; }

    std::optional<ReplanReason> think(int tick, bool abandon = false) {
        now = {tick};
        decision.reset();
        const auto reason = review(domain(), run, board, now, abandon);
        if (!reason) return reason;
        decision = decide(domain(), run, *reason, board, costs, planner, now);
        return reason;
    }
    void report(Status status) { run.report({status}, now); }
    std::string current_action_name() const {
        return run.current() ? domain().action(*run.current()).name : "";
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
        FactSet reached;
        for (std::size_t i = 0; i < length; ++i) {
            const FactSet next = FactSet::of(schema.add_flag("step" + std::to_string(i)));
            imagined = imagined | next;
            actions.push_back({"step", {std::exchange(reached, next)}, {next}});
        }
        goals[0].wants = {reached};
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

TEST_CASE_METHOD(GoapAgentFixture, "a plan of 40 steps is chosen, and run to its end") {
    make_first_goal_long(40);
    think(0);
    REQUIRE(run.steps.size() == 40);
    for (int tick = 1; tick <= 40; ++tick) {
        report(Status::Success);
        REQUIRE(think(tick) == (tick < 40 ? std::nullopt : std::optional(ReplanReason::Finished)));
    }
}

TEST_CASE_METHOD(GoapAgentFixture, "each of many goals is pursued in turn, and has its own rest") {
    const std::size_t count = GENERATE(13U, 300U);
    goals.assign(count, {"kill", literals("dead"), {}, {9000}});
    actions = {{"ram", {}, literals("dead")}};
    const GoapDomain built = domain();
    for (std::size_t i = 0; i <= count; ++i) {
        decide(built, run, review(built, run, board, now).value(), board, {}, planner, now);
        REQUIRE(run.goal == (i < count ? std::optional(static_cast<GoalKey>(i)) : std::nullopt));
        report(Status::Success);
    }
}

TEST_CASE_METHOD(GoapAgentFixture, "an unsound domain is refused, with the part and the cause") {
    const auto refuses = [&](auto& part, const std::remove_reference_t<decltype(part)>& value,
                             const char* message) {
        const auto sound = std::exchange(part, value);
        CHECK_THAT(refusal([&] { return domain(); }), has_text(message));
        part = sound;
    };
    refuses(actions[0].cost, -1, "action 'load': its cost is negative or NaN");
    refuses(actions[0].cost, std::numeric_limits<Cost>::quiet_NaN(), "negative or NaN");
    refuses(actions[0].cost, ruled_out, "accepted");
    refuses(actions[2].effects.no, literals("dead").yes, "'effects' has dead both true and false");
    refuses(actions[2].preconditions.no, facts_at({7}), "a fact that is not in the schema");
    refuses(goals[0].wants, {}, "goal 'survive': it wants nothing");
    refuses(goals[0].wants, literals("mine"), "no action has the effect mine");
    refuses(goals[0].rest, {-1}, "rest must not be negative");
    refuses(imagined, facts_at({100}), "'imagined' has a fact that is not in the schema");
    refuses(settings.budget, 0, "budget must be positive");
    refuses(settings.penalty.interval, {}, "penalty.interval must be positive");
    goals[0].wants = literals("safe and mine");
    refuses(imagined, {}, "accepted");
    refuses(imagined, literals("mine").yes, "no action has the effect mine");
}

TEST_CASE_METHOD(GoapAgentFixture, "a failed action costs more after its ban, and less each tick") {
    think(0);
    report(Status::Failure);
    think(0);
    think(120, true);
    CHECK(decision->costs[0] == about(1 + 3.2, 1e-6));
    CHECK(current_action_name() == "ram");
    think(300, true);
    CHECK(decision->costs[0] == about(1 + 2, 1e-6));
    CHECK(current_action_name() == "load");
    think(600, true);
    CHECK(decision->costs[0] == 1);
}

TEST_CASE_METHOD(GoapAgentFixture, "penalties add up, to a limit, on top of the caller's costs") {
    think(0);
    costs = {10};
    for (const Cost expected : {14, 18, 22, 26, 26}) {
        run.failures.penalise(settings.penalty, ActionKey{0}, {});
        think(0, true);
        CHECK(decision->costs[0] == about(expected, 1e-5));
        CHECK(decision->costs[2] == 5);
    }
}

TEST_CASE_METHOD(GoapAgentFixture, "any number of actions can be banned, unless bans are capped") {
    actions.assign(20, {"ram", {}, literals("dead and safe")});
    for (std::size_t i = 0; i < actions.size(); ++i) costs.push_back(static_cast<Cost>(i) / 10);
    settings.max_bans = GENERATE(std::optional<std::size_t>{}, 4U);
    think(0);
    for (int tick = 1; tick <= 15; ++tick) {
        report(Status::Failure);
        REQUIRE(think(tick) == ReplanReason::Failed);
    }
    const std::size_t banned = settings.max_bans.value_or(15);
    for (std::size_t i = 0; i < actions.size(); ++i)
        CHECK((decision->costs[i] == ruled_out) == (i >= 15 - banned && i < 15));
}

TEST_CASE_METHOD(GoapAgentFixture, "the first success or failure is kept until the next review") {
    think(0);
    report(Status::Failure);
    report(Status::Success);
    report(Status::Running);
    CHECK(think(1) == ReplanReason::Failed);
}

TEST_CASE_METHOD(GoapAgentFixture, "a failed action is banned for a while, and then tried again") {
    settings.penalty.cost = 0;
    think(0);
    report(Status::Failure);
    REQUIRE(think(1) == ReplanReason::Failed);
    CHECK(current_action_name() == "ram");
    CHECK(decision->costs[0] == ruled_out);
    REQUIRE(think(90, true) == ReplanReason::Abandoned);
    CHECK(current_action_name() == "ram");
    think(91, true);
    CHECK(current_action_name() == "load");
}

TEST_CASE_METHOD(GoapAgentFixture,
                 "a plan breaks when a later step becomes invalid, and not before") {
    actions[1].preconditions = literals("loaded and not danger");
    think(0);
    set("ammo", false);
    CHECK_FALSE(think(1));
    set("danger");
    CHECK(think(2) == ReplanReason::Broken);
    CHECK(current_action_name() == "ram");
    CHECK(decision->costs[0] == 1);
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
    settings.retry = {GENERATE(0, 30)};
    think(0);
    set("danger");
    std::vector<int> searches;
    for (int tick = 1; tick <= 45; ++tick) {
        if (think(tick)) searches.push_back(tick);
        REQUIRE_FALSE(decision);
    }
    CHECK(searches == (settings.retry.count == 0 ? std::vector{12, 24, 36} : std::vector{12, 42}));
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
    imagined = literals("loaded").yes;
    actions.push_back({"close", literals("loaded"), literals("cover"), 1});
    actions[1].preconditions = literals("loaded and cover");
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
    settings.budget = 5;
    think(0, true);
    CHECK_FALSE(run.current());
    PlanRun fresh;
    decision = decide(domain(), fresh, ReplanReason::Abandoned, board, costs, planner, now);
    CHECK(verdicts() == GoalVerdictKinds{VerdictKind::OverBudget, VerdictKind::OverBudget});
    CHECK(decision->expanded == 5);
    REQUIRE(think(12) == ReplanReason::Idle);
    CHECK(verdicts() == GoalVerdictKinds{VerdictKind::Resting, VerdictKind::Chosen});
    CHECK(decision->verdicts[0].cooldown.cause == VerdictKind::OverBudget);
}

TEST_CASE_METHOD(GoapAgentFixture,
                 "alternatives give each other plan's cost, or its missing facts") {
    think(0);
    auto others = alternatives(domain(), *decision);
    REQUIRE(others.size() == 2);
    CHECK(domain().action(others[0].action).name == "ram");
    CHECK(others[0].cost == 5);
    CHECK(others[1].cost == ruled_out);
    CHECK(describe(others[1].lacking, schema) == "mine");

    decision->costs[4] = ruled_out;
    others = alternatives(domain(), *decision);
    CHECK(others[1].cost == ruled_out);
    CHECK_FALSE(others[1].lacking.any());
    CHECK(alternatives(domain(), {}).empty());
}

TEST_CASE_METHOD(GoapAgentFixture,
                 "the cheapest plan with an action has its cost, or its missing facts") {
    think(0);
    const auto with = [&](int action) {
        return cheapest_plan_with(domain(), *decision, static_cast<ActionKey>(action)).value();
    };
    CHECK(with(0).cost == decision->cost);
    CHECK(with(2).cost == 5);
    CHECK(with(3).status == PlanStatus::NoPlan);
    CHECK(describe(with(3).lacking & actions[3].preconditions, schema) == "cover");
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
