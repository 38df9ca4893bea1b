// Tests of HTN decomposition, against a naive enumeration, and of plan execution and replanning.
#include <utility>

#include "ai/planning_helpers.hpp"
#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/planning/htn.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

using TaskKind = HtnTask::Kind;
using Why = Decomposition::RejectedTask::RejectReason;

struct Network : NamedFacts {
    TaskNetwork network;
    HtnRun run;

    Network() : NamedFacts{"a", "b", "c"} {}

    HtnTask primitive(const char* name, const char* needs = "", const char* gives = "") const {
        return {name, TaskKind::Primitive, when(needs), {}, literals(gives)};
    }
    static HtnTask compound(TaskKind kind, std::initializer_list<std::uint8_t> children) {
        HtnTask task{.kind = kind};
        for (const std::uint8_t child : children) task.children.push_back(TaskKey{child});
        return task;
    }
    static HtnTask all(std::initializer_list<std::uint8_t> children) {
        return compound(TaskKind::Sequence, children);
    }
    static HtnTask any(std::initializer_list<std::uint8_t> children) {
        return compound(TaskKind::Selector, children);
    }

    std::string steps(const Decomposition& plan) const {
        std::string names;
        for (const auto& entry : plan.tree) names += network.task(entry.task).name;
        return names;
    }
    std::string doing() const { return run.current() ? network.task(*run.current()).name : ""; }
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
                task.gives = literals(text());
                continue;
            }
            task.kind = random.chance(0.5f) ? TaskKind::Sequence : TaskKind::Selector;
            task.children.resize(task.kind == TaskKind::Sequence ? 2 : 3);
            for (TaskKey& child : task.children)
                child = static_cast<TaskKey>(i + 1 + random.below(i < 2 ? 5 : 9 - i));
        }
        board.flags = {random.below(8)};
    }

    // EnumeratedPlan holds the task names so far and the planned state. enumerate_plans() returns
    // every way to do a task after `before`, the most preferred first.
    using Way = std::pair<std::string, Blackboard>;
    std::vector<Way> ways(TaskKey key, Way before, TaskSet resting) const {
        const HtnTask& task = network.task(key);
        const bool rests = (resting >> static_cast<unsigned>(key) & 1U) != 0;
        if (rests || !task.when.holds(before.second)) return {};
        before.first += task.name;
        before.second.flags = task.gives.applied_to(before.second.flags);
        const bool selects = task.kind == TaskKind::Selector;
        std::vector<Way> found(selects ? 0 : 1, before);
        for (const TaskKey child : task.children) {
            for (const Way& from : selects ? std::vector{before} : std::exchange(found, {})) {
                for (const Way& way : ways(child, from, resting)) found.push_back(way);
            }
        }
        return found;
    }
};

}  // namespace

TEST_CASE_METHOD(Network, "the plan is the first that a naive enumeration finds") {
    Random random{5};
    int unsolvable = 0;
    for (int i = 0; i < 1000; ++i) {
        CAPTURE(i);
        randomise(random);
        const TaskSet resting = TaskSet{2} << random.below(20);
        const auto expected = ways(TaskKey::Root, {"", board}, resting);
        const Decomposition plan = decompose(network, board, resting);
        REQUIRE(plan.status == (expected.empty() ? PlanStatus::NoPlan : PlanStatus::Found));
        REQUIRE(steps(plan) == (expected.empty() ? "" : expected.front().first));
        if (expected.empty()) ++unsolvable;
    }
    CHECK(unsolvable > 100);
    CHECK(unsolvable < 700);
}

TEST_CASE_METHOD(Network, "backtracking undoes effects, and records why a task was rejected") {
    network.tasks = {any({1, 4}), all({2, 3}), primitive("x", "", "a"), primitive("y", "b"),
                     primitive("z", "not a")};
    const Decomposition plan = decompose(network, board);
    CHECK(steps(plan) == "z");
    CHECK(plan.tree[0].choice == 1);
    CHECK(plan.tree[1].depth == 1);
    REQUIRE(plan.refused.size() == 1);
    CHECK(plan.refused[0].task == TaskKey{3});
    CHECK(plan.refused[0].why == Why::Condition);
    CHECK(plan.refused[0].planned == literals("a").yes);
    CHECK_FALSE(plan.facts.flags.any());
}

TEST_CASE_METHOD(Network, "a late failure backtracks to a choice deep in an earlier task") {
    network.tasks = {all({1, 5}),
                     all({2}),
                     any({3, 4}),
                     primitive("x", "", "a"),
                     primitive("y", "", "b"),
                     primitive("z", "b and not a")};
    CHECK(steps(decompose(network, board)) == "yz");
}

TEST_CASE_METHOD(Network, "a task may contain itself, to a bounded depth") {
    network.tasks = {any({1, 3}), all({2, 0}), primitive("x"), primitive("y")};
    const Decomposition plan = decompose(network, board);
    CHECK(steps(plan) == "xxxy");
    CHECK(plan.refused[0].why == Why::TooDeep);

    network.tasks = {all({0})};
    CHECK(decompose(network, board).status == PlanStatus::NoPlan);
}

TEST_CASE_METHOD(Network, "a plan with more tasks than its tree can hold is rejected") {
    network.tasks = {all({}), primitive("x")};
    network.tasks[0].children.assign(31, TaskKey{1});
    CHECK(decompose(network, board).status == PlanStatus::Found);
    network.tasks[0].children.push_back(TaskKey{1});
    CHECK(decompose(network, board).status == PlanStatus::NoPlan);
}

TEST_CASE_METHOD(Network, "a decomposition that runs out of budget says so") {
    network.tasks = {any({1, 1, 2}), primitive("x", "a"), primitive("y")};
    network.budget = 4;
    CHECK(decompose(network, board).status == PlanStatus::Found);
    network.budget = 3;
    const Decomposition plan = decompose(network, board);
    CHECK(plan.status == PlanStatus::BudgetExhausted);
    CHECK(plan.tried == 3);
    CHECK(plan.tree.empty());
}

TEST_CASE_METHOD(Network, "primitives run in order, and only those begun go on cooldown") {
    network.tasks = {any({1, 3}), all({2, 3}), primitive("x"), primitive("y")};
    network.tasks[2].rest = network.tasks[3].rest = {10};
    REQUIRE(think(0));
    conclude(network, run, Status::Running, {1});
    CHECK(doing() == "x");
    SECTION("after the last") {
        conclude(network, run, Status::Success, {2});
        CHECK(doing() == "y");
        CHECK(run.began == Ticks{2});
        conclude(network, run, Status::Success, {3});
        CHECK_FALSE(think(12));
        CHECK(run.plan.refused[0].why == Why::Resting);
        CHECK(think(13));
    }
    SECTION("after a failure") {
        conclude(network, run, Status::Failure, {2});
        CHECK_FALSE(run.current());
        CHECK(think(2));
        CHECK(doing() == "y");
    }
}

TEST_CASE_METHOD(Network, "a plan is dropped when a later primitive could no longer be done") {
    network.tasks = {any({1, 4}), all({2, 3}), primitive("x", "not c", "a"),
                     primitive("y", "a and not b"), primitive("z")};
    think(0);
    set("c");
    CHECK_FALSE(think(1));
    CHECK(doing() == "x");
    set("b");
    CHECK(think(2));
    CHECK(doing() == "z");
}

TEST_CASE_METHOD(Network, "a plan is dropped when a later compound task could no longer begin") {
    network.tasks = {any({1, 5}), all({2, 3}),    primitive("x"),
                     all({4}),    primitive("y"), primitive("z")};
    network.tasks[3].when = when("not b");
    think(0);
    SECTION("before it has begun") {
        set("b");
        CHECK(think(1));
        CHECK(doing() == "z");
    }
    SECTION("and not after") {
        conclude(network, run, Status::Success, {1});
        set("b");
        CHECK_FALSE(think(2));
        CHECK(doing() == "y");
    }
}

TEST_CASE_METHOD(Network, "a running plan is replaced only by a better one") {
    network.tasks = {any({1, 2, 3}), primitive("x", "a"), primitive("y", "b"), primitive("z")};
    SECTION("not to itself, nor to a worse one") {
        set("b");
        think(0);
        CHECK_FALSE(think(1));
        set("b", false);
        CHECK_FALSE(think(2));
        CHECK(doing() == "y");
        set("a");
        CHECK(think(3));
        CHECK(doing() == "x");
    }
    SECTION("time after time, although a task that they share has a rest") {
        network.tasks[0].rest = {100};
        think(0);
        set("b");
        CHECK(think(1));
        set("a");
        CHECK(think(2));
        CHECK(doing() == "x");
    }
    SECTION("not because a rest has ended") {
        set("a");
        run.rested_by[1] = {10};
        think(0);
        CHECK_FALSE(think(20));
        set("b");
        CHECK(think(21));
        CHECK_FALSE(think(22));
        conclude(network, run, Status::Success, {23});
        think(23);
        CHECK(doing() == "x");
    }
}
