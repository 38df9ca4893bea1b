// Tests of HTN decomposition, against a naive enumeration, and of plan execution and replanning.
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
    TaskNetwork network;
    HtnRun run;

    HtnFixture() : NamedFactsFixture{"a", "b", "c"} {}

    HtnTask primitive(const char* name, const char* preconditions = "",
                      const char* effects = "") const {
        return {name, HtnTaskKind::Primitive, when(preconditions), {}, literals(effects)};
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
        for (const auto& entry : plan.tree) names += network.task(entry.task).name;
        return names;
    }
    std::string current_task_name() const {
        return run.current() ? network.task(*run.current()).name : "";
    }
    bool think(int now) { return replan(network, run, board, {now}); }

    // Builds a random network. Children come later than their parents, so there is no recursion.
    void randomise(Random& random) {
        const std::array texts{"", "", "a", "b", "c", "not a", "not b", "a and not c"};
        const auto text = [&] { return texts.at(random.below(texts.size())); };
        network = {.tasks = std::vector<HtnTask>(10), .budget = 100000};
        for (std::size_t i = 0; i < 10; ++i) {
            HtnTask& task = network.tasks[i];
            task.name = std::to_string(i);
            if (i >= 4 || random.chance(0.2f)) task.when = when(text());
            if (i >= 4) {
                task.effects = literals(text());
                continue;
            }
            task.kind = random.chance(0.5f) ? HtnTaskKind::Sequence : HtnTaskKind::Selector;
            task.children.resize(task.kind == HtnTaskKind::Sequence ? 2 : 3);
            for (TaskKey& child : task.children)
                child = static_cast<TaskKey>(i + 1 + random.below(i < 2 ? 5 : 9 - i));
        }
        board.flags = {random.below(8)};
    }

    // BruteForceHtnPlan holds the task names so far and the planned state. enumerate_plans()
    // returns every way to do a task after `before`, the most preferred first.
    using BruteForceHtnPlan = std::pair<std::string, Blackboard>;
    std::vector<BruteForceHtnPlan> enumerate_plans(TaskKey key, BruteForceHtnPlan before,
                                                   TaskSet resting) const {
        const HtnTask& task = network.task(key);
        const bool on_cooldown = (resting >> static_cast<unsigned>(key) & 1U) != 0;
        if (on_cooldown || !task.when.holds(before.second)) return {};
        before.first += task.name;
        before.second.flags = task.effects.applied_to(before.second.flags);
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
        const TaskSet resting = TaskSet{2} << random.below(20);
        const auto expected = enumerate_plans(TaskKey::Root, {"", board}, resting);
        const Decomposition plan = decompose(network, board, resting);
        REQUIRE(plan.status == (expected.empty() ? PlanStatus::NoPlan : PlanStatus::Found));
        REQUIRE(task_names(plan) == (expected.empty() ? "" : expected.front().first));
        if (expected.empty()) ++unsolvable;
    }
    CHECK(unsolvable > 100);
    CHECK(unsolvable < 700);
}

TEST_CASE_METHOD(HtnFixture, "backtracking undoes effects, and records why a task was rejected") {
    network.tasks = {selector({1, 4}), sequence({2, 3}), primitive("x", "", "a"),
                     primitive("y", "b"), primitive("z", "not a")};
    const Decomposition plan = decompose(network, board);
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
    network.tasks = {sequence({1, 5}),        sequence({2}),
                     selector({3, 4}),        primitive("x", "", "a"),
                     primitive("y", "", "b"), primitive("z", "b and not a")};
    CHECK(task_names(decompose(network, board)) == "yz");
}

TEST_CASE_METHOD(HtnFixture, "a task may contain itself, to a bounded depth") {
    network.tasks = {selector({1, 3}), sequence({2, 0}), primitive("x"), primitive("y")};
    const Decomposition plan = decompose(network, board);
    CHECK(task_names(plan) == "xxxy");
    CHECK(plan.rejected[0].reason == HtnRejectReason::TooDeep);

    network.tasks = {sequence({0})};
    CHECK(decompose(network, board).status == PlanStatus::NoPlan);
}

TEST_CASE_METHOD(HtnFixture, "a plan with more tasks than its tree can hold is rejected") {
    network.tasks = {sequence({}), primitive("x")};
    network.tasks[0].children.assign(31, TaskKey{1});
    CHECK(decompose(network, board).status == PlanStatus::Found);
    network.tasks[0].children.push_back(TaskKey{1});
    CHECK(decompose(network, board).status == PlanStatus::NoPlan);
}

TEST_CASE_METHOD(HtnFixture, "a decomposition that runs out of budget says so") {
    network.tasks = {selector({1, 1, 2}), primitive("x", "a"), primitive("y")};
    network.budget = 4;
    CHECK(decompose(network, board).status == PlanStatus::Found);
    network.budget = 3;
    const Decomposition plan = decompose(network, board);
    CHECK(plan.status == PlanStatus::BudgetExhausted);
    CHECK(plan.tried == 3);
    CHECK(plan.tree.empty());
}

TEST_CASE_METHOD(HtnFixture, "primitives run in order, and only those begun go on cooldown") {
    network.tasks = {selector({1, 3}), sequence({2, 3}), primitive("x"), primitive("y")};
    network.tasks[2].rest = network.tasks[3].rest = {10};
    REQUIRE(think(0));
    conclude(network, run, Status::Running, {1});
    CHECK(current_task_name() == "x");
    SECTION("after the last") {
        conclude(network, run, Status::Success, {2});
        CHECK(current_task_name() == "y");
        CHECK(run.began == Ticks{2});
        conclude(network, run, Status::Success, {3});
        CHECK_FALSE(think(12));
        CHECK(run.plan.rejected[0].reason == HtnRejectReason::Resting);
        CHECK(think(13));
    }
    SECTION("after a failure") {
        conclude(network, run, Status::Failure, {2});
        CHECK_FALSE(run.current());
        CHECK(think(2));
        CHECK(current_task_name() == "y");
    }
}

TEST_CASE_METHOD(HtnFixture, "a plan is dropped when a later primitive could no longer be done") {
    network.tasks = {selector({1, 4}), sequence({2, 3}), primitive("x", "not c", "a"),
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
    network.tasks = {selector({1, 5}), sequence({2, 3}), primitive("x"),
                     sequence({4}),    primitive("y"),   primitive("z")};
    network.tasks[3].when = when("not b");
    think(0);
    SECTION("before it has begun") {
        set("b");
        CHECK(think(1));
        CHECK(current_task_name() == "z");
    }
    SECTION("and not after") {
        conclude(network, run, Status::Success, {1});
        set("b");
        CHECK_FALSE(think(2));
        CHECK(current_task_name() == "y");
    }
}

TEST_CASE_METHOD(HtnFixture, "a running plan is replaced only by a better one") {
    network.tasks = {selector({1, 2, 3}), primitive("x", "a"), primitive("y", "b"), primitive("z")};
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
        network.tasks[0].rest = {100};
        think(0);
        set("b");
        CHECK(think(1));
        set("a");
        CHECK(think(2));
        CHECK(current_task_name() == "x");
    }
    SECTION("not because a rest has ended") {
        set("a");
        run.cooldown_until[1] = {10};
        think(0);
        CHECK_FALSE(think(20));
        set("b");
        CHECK(think(21));
        CHECK_FALSE(think(22));
        conclude(network, run, Status::Success, {23});
        think(23);
        CHECK(current_task_name() == "x");
    }
}
