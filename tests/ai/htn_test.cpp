// Tests of HTN decomposition, against a naive enumeration, and of plan execution and replanning.
#include <limits>
#include <utility>

#include "ai/planning_helpers.hpp"
#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/planning/htn.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

using HtnTaskKind = HtnTask::Kind;
using HtnRejectReason = Decomposition::RejectedTask::RejectReason;

struct HtnFixture : NamedFactsFixture {
    NumberKey ammo = schema.add_number("n", {0, 3});
    std::vector<HtnTask> tasks;
    HtnSettings settings;
    HtnRun run;

    HtnFixture() : NamedFactsFixture{"a", "b", "c"} {}

    TaskNetwork network() const { return {schema, tasks, settings}; }
    const HtnTask& task_at(TaskKey key) const { return tasks[static_cast<std::size_t>(key)]; }
    Effects effects_of(std::string_view text) const {
        Effects effects;
        if (!text.empty()) add_effects(effects, text, schema);
        return effects;
    }
    HtnTask primitive(const char* name, const char* preconditions = "",
                      const char* effects = "") const {
        return {name, HtnTaskKind::Primitive, when(preconditions), {}, effects_of(effects)};
    }
    static HtnTask compound(HtnTaskKind kind, std::initializer_list<std::uint8_t> children) {
        HtnTask task{.kind = kind};
        for (const std::uint8_t child : children) task.children.push_back(TaskKey{child});
        return task;
    }
    static HtnTask sequence(std::initializer_list<std::uint8_t> children) {
        return compound(HtnTaskKind::Sequence, children);
    }
    static HtnTask selector(std::initializer_list<std::uint8_t> children) {
        return compound(HtnTaskKind::Selector, children);
    }

    std::string task_names(const Decomposition& plan) const {
        std::string names;
        for (const auto& entry : plan.tree) names += task_at(entry.task).name;
        return names;
    }
    std::string current_task_name() const {
        return run.current() ? task_at(*run.current()).name : "";
    }
    bool think(int now) { return replan(network(), run, board, {now}); }

    // Builds a random network. Children come later than their parents, so there is no recursion.
    void randomise(Random& random) {
        const std::array texts{"", "", "a", "b", "c", "not a", "not b", "a and not c"};
        const auto text = [&] { return texts.at(random.below(texts.size())); };
        const std::array tests{"n > 0", "n < 2", "n == 1"};
        const std::array changes{"n += 1", "n -= 1", "n = 2", "n += 2, n -= 1"};
        tasks.assign(10, {});
        for (std::size_t i = 0; i < 10; ++i) {
            HtnTask& task = tasks[i];
            task.name = std::to_string(i);
            if (i >= 4 || random.chance(0.2f)) task.when = when(text());
            if (i >= 4) {
                task.effects = effects_of(text());
                if (random.chance(0.3f)) task.when = when(tests.at(random.below(tests.size())));
                if (random.chance(0.5f))
                    add_effects(task.effects, changes.at(random.below(changes.size())), schema);
                continue;
            }
            task.kind = random.chance(0.5f) ? HtnTaskKind::Sequence : HtnTaskKind::Selector;
            task.children.resize(task.kind == HtnTaskKind::Sequence ? 2 : 3);
            for (TaskKey& child : task.children)
                child = static_cast<TaskKey>(i + 1 + random.below(i < 2 ? 5 : 9 - i));
        }
        board.flags = {random.below(8)};
        board.set(ammo, static_cast<float>(random.below(3)));
    }

    // BruteForceHtnPlan holds the task names so far and the planned state. enumerate_plans()
    // returns every way to do a task after `before`, the most preferred first.
    using BruteForceHtnPlan = std::pair<std::string, Blackboard>;
    std::vector<BruteForceHtnPlan> enumerate_plans(TaskKey key, BruteForceHtnPlan before,
                                                   TaskKey resting) const {
        const HtnTask& task = task_at(key);
        if (key == resting || !task.when.holds(before.second)) return {};
        before.first += task.name;
        task.effects.apply(before.second, schema);
        const bool selects = task.kind == HtnTaskKind::Selector;
        std::vector<BruteForceHtnPlan> found(selects ? 0 : 1, before);
        for (const TaskKey child : task.children) {
            for (const BruteForceHtnPlan& from :
                 selects ? std::vector{before} : std::exchange(found, {})) {
                for (const BruteForceHtnPlan& plan : enumerate_plans(child, from, resting))
                    found.push_back(plan);
            }
        }
        return found;
    }
};

}  // namespace

TEST_CASE_METHOD(HtnFixture, "the plan is the first that a naive enumeration finds") {
    Random random{5};
    int unsolvable = 0;
    for (int i = 0; i < 1000; ++i) {
        CAPTURE(i);
        randomise(random);
        const auto resting = static_cast<TaskKey>(1 + random.below(20));
        const auto expected = enumerate_plans(TaskKey::Root, {"", board}, resting);
        const Decomposition plan = decompose(network(), board, {&resting, 1});
        REQUIRE(plan.status == (expected.empty() ? PlanStatus::NoPlan : PlanStatus::Found));
        REQUIRE(task_names(plan) == (expected.empty() ? "" : expected.front().first));
        if (expected.empty()) ++unsolvable;
    }
    CHECK(unsolvable > 100);
    CHECK(unsolvable < 700);
}

TEST_CASE_METHOD(HtnFixture, "backtracking undoes effects, and records why a task was rejected") {
    tasks = {selector({1, 4}), sequence({2, 3}), primitive("x", "", "a"), primitive("y", "b"),
             primitive("z", "not a")};
    const Decomposition plan = decompose(network(), board);
    CHECK(task_names(plan) == "z");
    CHECK(plan.tree[0].choice == 1);
    CHECK(plan.tree[1].depth == 1);
    REQUIRE(plan.rejected.size() == 1);
    CHECK(plan.rejected[0].task == TaskKey{3});
    CHECK(plan.rejected[0].reason == HtnRejectReason::Condition);
    CHECK(plan.rejected[0].planned == literals("a").yes);
    CHECK_FALSE(plan.facts.flags.any());
}

TEST_CASE_METHOD(HtnFixture, "a late failure backtracks to a choice deep in an earlier task") {
    tasks = {sequence({1, 5}),        sequence({2}),           selector({3, 4}),
             primitive("x", "", "a"), primitive("y", "", "b"), primitive("z", "b and not a")};
    CHECK(task_names(decompose(network(), board)) == "yz");
}

TEST_CASE_METHOD(HtnFixture, "a task may contain itself, to a bounded depth") {
    tasks = {selector({1, 3}), sequence({2, 0}), primitive("x"), primitive("y")};
    settings.max_depth = 8;
    const Decomposition plan = decompose(network(), board);
    CHECK(task_names(plan) == "xxxy");
    CHECK(plan.rejected[0].reason == HtnRejectReason::TooDeep);

    // A search that was cut short has not shown that there is no plan.
    tasks[3].when = when("a");
    CHECK(decompose(network(), board).status == PlanStatus::BudgetExhausted);

    // The depth is not limited by the call stack.
    tasks[3].when = {};
    settings = {.budget = 1000000, .max_depth = 200000};
    CHECK(task_names(decompose(network(), board)).size() == 100000);
}

TEST_CASE_METHOD(HtnFixture, "a long sequence is planned, and run to its end") {
    const std::size_t steps = GENERATE(40U, 1000U);
    tasks = {sequence({})};
    for (std::size_t i = 1; i <= steps; ++i) {
        tasks[0].children.push_back(static_cast<TaskKey>(i));
        tasks.push_back(primitive("x"));
    }
    const TaskNetwork built = network();
    REQUIRE(replan(built, run, board, {}));
    for (const TaskKey step : tasks[0].children) {
        REQUIRE(run.current() == step);
        conclude(built, run, Status::Success, {});
    }
    CHECK_FALSE(run.current());
}

TEST_CASE_METHOD(HtnFixture, "an unsound network is refused, with the task and the cause") {
    const auto refuses = [&](const std::vector<HtnTask>& given, const char* message) {
        tasks = given;
        CHECK_THAT(refusal([&] { return network(); }), has_text(message));
    };
    const HtnTask leaf = primitive("x");
    refuses({}, "no tasks");
    refuses({sequence({1, 7}), leaf}, "task 0: its child 7 does not exist");
    refuses({selector({})}, "needs at least one child");
    refuses({compound(HtnTaskKind::Primitive, {0})}, "a primitive cannot have children");
    refuses({{"t", HtnTaskKind::Sequence, {}, {TaskKey{1}}, effects_of("a")}, leaf},
            "task 't': only a primitive can have effects");
    refuses({sequence({1}), selector({2}), sequence({3, 1}), leaf}, "task 1: it recurses with no");
    refuses({{.rest = {-1}}}, "rest must not be negative");
    refuses({{.effects = {{facts_at({0}), facts_at({0})}}}}, "has a both true and false");
    refuses({{.effects = {{facts_at({99})}}}}, "a fact that is not in the schema");
    refuses({{.effects = {.numbers = {{NumberKey{200}}}}}}, "a number that is not in the schema");
    refuses({{.effects = {.numbers = {{ammo, {}, std::numeric_limits<float>::quiet_NaN()}}}}},
            "not finite");
    settings = {.budget = 3, .max_depth = 2};
    refuses({sequence({1, 1, 1}), leaf}, "at least 4 tasks; raise 'budget'");
    refuses({sequence({1}), sequence({2}), leaf}, "at least 3 levels; raise 'max_depth'");
    refuses({sequence({1, 1}), leaf}, "accepted");
}

TEST_CASE_METHOD(HtnFixture, "later conditions see a plan's numeric effects") {
    tasks = {sequence({1, 2}), primitive("r", "", "n = 3"),       selector({3, 5}),
             sequence({4, 2}), primitive("s", "n > 0", "n -= 1"), primitive("e")};
    board.set(ammo, 1);
    const Decomposition plan = decompose(network(), board);
    CHECK(task_names(plan) == "rssse");
    CHECK(plan.facts.get(ammo) == 1);
    REQUIRE(plan.rejected.size() == 1);
    CHECK(tasks[4].when.evidence(plan.facts_seen_by(plan.rejected[0]), schema) == "n = 0");
}

TEST_CASE_METHOD(HtnFixture, "a plan survives its own spending, but not a further loss") {
    tasks = {sequence({1, 1}), primitive("s", "n > 0", "n -= 1")};
    board.set(ammo, 2);
    think(0);
    board.set(ammo, 1);
    think(1);
    CHECK(current_task_name() == "s");
    board.set(ammo, 0);
    think(2);
    CHECK_FALSE(run.current());
}

TEST_CASE_METHOD(HtnFixture, "a decomposition that runs out of budget says so") {
    tasks = {selector({1, 1, 2}), primitive("x", "a"), primitive("y")};
    settings.budget = 4;
    CHECK(decompose(network(), board).status == PlanStatus::Found);
    settings.budget = 3;
    const Decomposition plan = decompose(network(), board);
    CHECK(plan.status == PlanStatus::BudgetExhausted);
    CHECK(plan.tried == 3);
    CHECK(plan.tree.empty());
}

TEST_CASE_METHOD(HtnFixture, "primitives run in order, and only those begun go on cooldown") {
    tasks = {selector({1, 3}), sequence({2, 3}), primitive("x"), primitive("y")};
    tasks[2].rest = tasks[3].rest = {10};
    REQUIRE(think(0));
    conclude(network(), run, Status::Running, {1});
    CHECK(current_task_name() == "x");
    SECTION("after the last") {
        conclude(network(), run, Status::Success, {2});
        CHECK(current_task_name() == "y");
        CHECK(run.began == Ticks{2});
        conclude(network(), run, Status::Success, {3});
        CHECK_FALSE(think(12));
        CHECK(run.plan.rejected[0].reason == HtnRejectReason::Resting);
        CHECK(think(13));
    }
    SECTION("after a failure") {
        conclude(network(), run, Status::Failure, {2});
        CHECK_FALSE(run.current());
        CHECK(think(2));
        CHECK(current_task_name() == "y");
    }
}

TEST_CASE_METHOD(HtnFixture, "a plan is dropped when a later primitive could no longer be done") {
    tasks = {selector({1, 4}), sequence({2, 3}), primitive("x", "not c", "a"),
             primitive("y", "a and not b"), primitive("z")};
    think(0);
    set("c");
    CHECK_FALSE(think(1));
    CHECK(current_task_name() == "x");
    set("b");
    CHECK(think(2));
    CHECK(current_task_name() == "z");
}

TEST_CASE_METHOD(HtnFixture, "a plan is dropped when a later compound task could no longer begin") {
    tasks = {selector({1, 5}), sequence({2, 3}), primitive("x"),
             sequence({4}),    primitive("y"),   primitive("z")};
    tasks[3].when = when("not b");
    think(0);
    SECTION("before it has begun") {
        set("b");
        CHECK(think(1));
        CHECK(current_task_name() == "z");
    }
    SECTION("and not after") {
        conclude(network(), run, Status::Success, {1});
        set("b");
        CHECK_FALSE(think(2));
        CHECK(current_task_name() == "y");
    }
}

TEST_CASE_METHOD(HtnFixture, "a running plan is replaced only by a better one") {
    tasks = {selector({1, 2, 3}), primitive("x", "a"), primitive("y", "b"), primitive("z")};
    SECTION("not to itself, nor to a worse one") {
        set("b");
        think(0);
        CHECK_FALSE(think(1));
        set("b", false);
        CHECK_FALSE(think(2));
        CHECK(current_task_name() == "y");
        set("a");
        CHECK(think(3));
        CHECK(current_task_name() == "x");
    }
    SECTION("time after time, although a task that they share has a rest") {
        tasks[0].rest = {100};
        think(0);
        set("b");
        CHECK(think(1));
        set("a");
        CHECK(think(2));
        CHECK(current_task_name() == "x");
    }
    SECTION("not because a rest has ended") {
        set("a");
        run.cooldowns.push_back({TaskKey{1}, {10}});
        think(0);
        CHECK_FALSE(think(20));
        set("b");
        CHECK(think(21));
        CHECK_FALSE(think(22));
        conclude(network(), run, Status::Success, {23});
        think(23);
        CHECK(current_task_name() == "x");
    }
}

TEST_CASE_METHOD(HtnFixture, "only a change that the plan did not predict interrupts it") {
    tasks = {selector({1, 2, 3}), primitive("p", "a and b"), primitive("q", "c"),
             sequence({4, 5}),    primitive("x", "", "a"),   primitive("y")};
    settings.replans_on_own_effects = GENERATE(false, true);
    set("b");
    think(0);
    // The senses report x's effect while it runs, as it ends, or after y has begun.
    const int delay = GENERATE(0, 1, 2);
    if (delay > 0) conclude(network(), run, Status::Success, {});
    if (delay > 1) think(0);
    set("a");
    REQUIRE(think(1) == settings.replans_on_own_effects);
    if (settings.replans_on_own_effects) return;
    CHECK_FALSE(think(2));
    SECTION("although the better plan also needs the effect") {
        set("b", false);
        CHECK_FALSE(think(3));
        set("b");
    }
    SECTION("although the best plan does not need the change") { set("c"); }
    CHECK(think(4));
    CHECK(current_task_name() == "p");
}
