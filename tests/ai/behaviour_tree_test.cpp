// Tests of behaviour trees: each node kind and decorator, and the host contract on random trees.
#include <utility>

#include "ai/planning_helpers.hpp"
#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/decide/behaviour_tree.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

static_assert(sizeof(TreeRun) <= 256);
static_assert(std::is_trivially_copyable_v<TreeRun>);

namespace {

using TreeNodeKind = BehaviourNode::Kind;

std::size_t index_of(BehaviourNodeKey key) { return static_cast<std::size_t>(key); }

// Logs "+2" when action 2 starts, "2" when it is ticked, and "-2" when it stops.
struct LoggingTreeHost {
    std::array<Status, max_tree_nodes> results{};
    std::string log;

    void record(const char* sign, BehaviourNodeKey key) {
        if (!log.empty()) log += ' ';
        log += sign + std::to_string(index_of(key));
    }
    void start(BehaviourNodeKey key) { record("+", key); }
    void stop(BehaviourNodeKey key) { record("-", key); }
    Status tick(BehaviourNodeKey key) {
        record("", key);
        return results.at(index_of(key));
    }
};

struct BehaviourTreeFixture : NamedFactsFixture {
    BehaviourTree tree;
    TreeRun run;
    LoggingTreeHost host;
    Ticks now;
    Status status = Status::Running;

    BehaviourTreeFixture() : NamedFactsFixture{"a", "b", "c"} {}

    BehaviourNode action(const char* guard = "") const { return {.when = when(guard)}; }
    static BehaviourNode composite(TreeNodeKind kind,
                                   std::initializer_list<std::uint8_t> children) {
        BehaviourNode node{.kind = kind};
        for (const std::uint8_t child : children) node.children.push_back(BehaviourNodeKey{child});
        return node;
    }
    std::string tick() {
        status = TreeTicker(tree, run, board, now, host).tick();
        now += {1};
        return std::exchange(host.log, {});
    }

    void randomise(Random& random) {
        const std::array guards{"", "", "", "a", "b", "not c"};
        const std::array kinds{TreeNodeKind::Selector, TreeNodeKind::Selector,
                               TreeNodeKind::Sequence, TreeNodeKind::Parallel};
        tree.nodes.assign(2 + random.below(max_tree_nodes - 1), {});
        for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
            BehaviourNode& node = tree.nodes[i];
            if (random.chance(0.1f)) node.kind = TreeNodeKind::Condition;
            if (random.chance(0.1f)) node.limit = Ticks{static_cast<int>(random.below(6))};
            if (random.chance(0.2f)) node.cooldown = {3};
            node.repeats = random.chance(0.15f);
            node.inverts = random.chance(0.1f);
            if (i == 0) continue;
            node.when = when(guards.at(random.below(guards.size())));
            BehaviourNode& parent = tree.nodes[random.below(i / 2 + 1)];
            if (parent.children.empty()) parent.kind = kinds.at(random.below(kinds.size()));
            parent.children.push_back(static_cast<BehaviourNodeKey>(i));
        }
    }
};

// A host that returns random results, and counts every violation of the host contract.
struct CheckingTreeHost {
    const BehaviourTree& tree;
    Random random;
    BehaviourNodeSet started;
    BehaviourNodeSet ticked;
    int starts = 0;
    int violations = 0;

    void expect(bool holds) { violations += holds ? 0 : 1; }

    // Whether an action is running in this subtree. Only a parallel may have two busy children.
    bool is_busy(BehaviourNodeKey key) {
        const BehaviourNode& node = tree.node(key);
        int busy = started.has(key) ? 1 : 0;
        for (const BehaviourNodeKey child : node.children) busy += is_busy(child) ? 1 : 0;
        expect(busy <= 1 || node.kind == TreeNodeKind::Parallel);
        return busy > 0;
    }
    void start(BehaviourNodeKey key) {
        expect(!started.has(key) && tree.node(key).kind == TreeNodeKind::Action);
        started.set(key, true);
        is_busy(BehaviourNodeKey::Root);
        ++starts;
    }
    Status tick(BehaviourNodeKey key) {
        expect(started.has(key) && !ticked.has(key));
        ticked.set(key, true);
        return random.chance(0.4f) ? static_cast<Status>(1 + random.below(2)) : Status::Running;
    }
    void stop(BehaviourNodeKey key) {
        expect(started.has(key));
        started.set(key, false);
    }
};

}  // namespace

TEST_CASE_METHOD(BehaviourTreeFixture,
                 "in random trees, each start has one stop, and only parallel actions overlap") {
    Random random{7};
    int starts = 0;
    for (int i = 0; i < 400; ++i) {
        CAPTURE(i);
        randomise(random);
        run = {};
        CheckingTreeHost checker{tree, random.fork()};
        for (now = {}; now < Ticks{50}; now += {1}) {
            if (random.chance(0.4f)) board.flags = {random.below(8)};
            checker.ticked = {};
            if (TreeTicker(tree, run, board, now, checker).tick() != Status::Running)
                checker.expect(checker.started == BehaviourNodeSet{});
        }
        TreeTicker(tree, run, board, now, checker).stop();
        REQUIRE(checker.violations == 0);
        REQUIRE(checker.started.bits == 0);
        REQUIRE(run.running.bits == 0);
        REQUIRE(run.at_rest.bits == 0);
        starts += checker.starts;
    }
    CHECK(starts > 5000);
}

TEST_CASE_METHOD(BehaviourTreeFixture,
                 "a sequence resumes where it was, and ends at a failure or its last child") {
    tree.nodes = {composite(TreeNodeKind::Sequence, {1, 2, 3}),
                  {.kind = TreeNodeKind::Condition, .when = when("a")},
                  {},
                  {}};
    CHECK(tick().empty());
    CHECK(status == Status::Failure);
    set("a");
    CHECK(tick() == "+2 2");
    set("a", false);
    host.results[2] = Status::Success;
    CHECK(tick() == "2 -2 +3 3");
    host.results[3] = GENERATE(Status::Success, Status::Failure);
    CHECK(tick() == "3 -3");
    CHECK(status == host.results[3]);
}

TEST_CASE_METHOD(BehaviourTreeFixture,
                 "a selector falls through its children, and fails when they all do") {
    tree.nodes = {composite(TreeNodeKind::Selector, {1, 2}), action("a"), action()};
    set("a");
    CHECK(tick() == "+1 1");
    set("a", false);
    CHECK(tick() == "-1 +2 2");
    CHECK(tick() == "2");
    host.results[2] = Status::Failure;
    CHECK(tick() == "2 -2");
    CHECK(status == Status::Failure);
}

TEST_CASE_METHOD(BehaviourTreeFixture,
                 "an interrupted action stops first, also through nested selectors") {
    tree.nodes = {composite(TreeNodeKind::Selector, {1, 2}),
                  composite(TreeNodeKind::Selector, {3, 4}),
                  composite(TreeNodeKind::Selector, {5, 6}),
                  action("a"),
                  action("b"),
                  action("c"),
                  action()};
    CHECK(tick() == "+6 6");
    set("c");
    CHECK(tick() == "-6 +5 5");
    set("b");
    CHECK(tick() == "-5 +4 4");
    set("a");
    CHECK(tick() == "-4 +3 3");
}

TEST_CASE_METHOD(BehaviourTreeFixture,
                 "a parallel ends with its first child, and does not restart finished ones") {
    tree.nodes = {composite(TreeNodeKind::Parallel, {1, 2, 3}), {}, {}, {}};
    host.results[2] = Status::Failure;
    CHECK(tick() == "+1 1 +2 2 -2 +3 3");
    CHECK(tick() == "1 3");
    host.results[1] = Status::Success;
    CHECK(tick() == "1 -1 -3");
    CHECK(status == Status::Success);
    host.results[1] = Status::Running;
    CHECK(tick() == "+1 1 +2 2 -2 +3 3");
}

TEST_CASE_METHOD(BehaviourTreeFixture,
                 "a node succeeds at its time limit, and fails during its cooldown") {
    const bool inverts = GENERATE(false, true);
    tree.nodes = {{.limit = Ticks{2}, .cooldown = {3}, .inverts = inverts}};
    std::string history;
    for (int i = 0; i < 6; ++i) {
        tick();
        history += std::string_view("RSF").at(static_cast<std::size_t>(status));
    }
    CHECK(history == (inverts ? "RRFSSR" : "RRSFFR"));
}

TEST_CASE_METHOD(BehaviourTreeFixture,
                 "a cooldown applies only after an action has started, however briefly") {
    tree.nodes = {composite(TreeNodeKind::Selector, {1, 3}),
                  composite(TreeNodeKind::Sequence, {2}),
                  action("a"),
                  {}};
    tree.nodes[1].cooldown = {3};
    CHECK(tick() == "+3 3");
    set("a");
    host.results[2] = Status::Failure;
    CHECK(tick() == "-3 +2 2 -2 +3 3");
    CHECK(tick() == "3");
    CHECK(tick() == "3");
    CHECK(tick() == "-3 +2 2 -2 +3 3");
}

TEST_CASE_METHOD(BehaviourTreeFixture, "an interrupted node also has a cooldown") {
    tree.nodes = {composite(TreeNodeKind::Selector, {1, 2}), action("a"), {.cooldown = {2}}};
    tick();
    set("a");
    tick();
    set("a", false);
    CHECK(tick() == "-1");
    CHECK(tick() == "+2 2");
}

TEST_CASE_METHOD(BehaviourTreeFixture,
                 "a repeating node starts again on the next tick, until it fails") {
    tree.nodes = {
        composite(TreeNodeKind::Parallel, {1, 2}), {}, composite(TreeNodeKind::Sequence, {3}), {}};
    if (GENERATE(false, true)) {
        tree.nodes[0].children[1] = BehaviourNodeKey{3};
        tree.nodes[2] = {};
        tree.nodes[3].repeats = true;
    } else {
        tree.nodes[2].repeats = true;
    }
    host.results[3] = Status::Success;
    CHECK(tick() == "+1 1 +3 3 -3");
    CHECK(tick() == "1 +3 3 -3");
    SECTION("a failure ends the repetition") {
        host.results[3] = Status::Failure;
        CHECK(tick() == "1 +3 3 -3");
        CHECK(tick() == "1");
    }
    SECTION("an interruption between repeats does not stop the action again") {
        host.results[1] = Status::Success;
        CHECK(tick() == "1 -1");
    }
}
