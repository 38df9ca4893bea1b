// Tests of behaviour trees: each node kind and decorator, and the host contract on random trees.
#include <set>
#include <utility>

#include "ai/planning_helpers.hpp"
#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/decide/behaviour_tree.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

static_assert(sizeof(TreeRun) <= 256);

namespace {

using TreeNodeKind = BehaviourNode::Kind;

std::size_t index_of(BehaviourNodeKey key) { return static_cast<std::size_t>(key); }

// Logs "+2" when action 2 starts, "2" when it is ticked, and "-2" when it stops.
struct LoggingTreeHost {
    std::array<Status, 8> results{};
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
    std::vector<BehaviourNode> nodes;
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
        const BehaviourTree tree(schema, nodes);
        status = TreeTicker(tree, run, board, now, host).tick();
        now += {1};
        return std::exchange(host.log, {});
    }

    void randomise(Random& random) {
        const std::array guards{"", "", "", "a", "b", "not c"};
        const std::array kinds{TreeNodeKind::Selector, TreeNodeKind::Selector,
                               TreeNodeKind::Sequence, TreeNodeKind::Parallel};
        nodes.assign(2 + random.below(100), {});
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            BehaviourNode& node = nodes[i];
            if (random.chance(0.1f)) node.kind = TreeNodeKind::Condition;
            if (random.chance(0.1f)) node.limit = Ticks{static_cast<int>(random.below(6))};
            if (random.chance(0.2f)) node.cooldown = {3};
            node.repeats = random.chance(0.15f);
            node.inverts = random.chance(0.1f);
            if (i == 0) continue;
            node.when = when(guards.at(random.below(guards.size())));
            BehaviourNode& parent = nodes[random.below(i / 2 + 1)];
            if (parent.children.empty()) parent.kind = kinds.at(random.below(kinds.size()));
            parent.children.push_back(static_cast<BehaviourNodeKey>(i));
        }
    }
};

// A host that returns random results, and counts every violation of the host contract.
struct CheckingTreeHost {
    const BehaviourTree& tree;
    Random random;
    std::set<BehaviourNodeKey> started;
    std::set<BehaviourNodeKey> ticked;
    int starts = 0;
    int violations = 0;

    void expect(bool holds) { violations += holds ? 0 : 1; }

    // Whether an action is running in this subtree. Only a parallel may have two busy children.
    bool is_busy(BehaviourNodeKey key) {
        const BehaviourNode& node = tree.node(key);
        int busy = started.contains(key) ? 1 : 0;
        for (const BehaviourNodeKey child : node.children) busy += is_busy(child) ? 1 : 0;
        expect(busy <= 1 || node.kind == TreeNodeKind::Parallel);
        return busy > 0;
    }
    void start(BehaviourNodeKey key) {
        expect(!started.contains(key) && tree.node(key).kind == TreeNodeKind::Action);
        started.insert(key);
        is_busy(BehaviourNodeKey::Root);
        ++starts;
    }
    Status tick(BehaviourNodeKey key) {
        expect(started.contains(key) && !ticked.contains(key));
        ticked.insert(key);
        return random.chance(0.4f) ? static_cast<Status>(1 + random.below(2)) : Status::Running;
    }
    void stop(BehaviourNodeKey key) {
        expect(started.contains(key));
        started.erase(key);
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
        const BehaviourTree tree(schema, nodes);
        run = {};
        CheckingTreeHost checker{tree, random.fork()};
        for (now = {}; now < Ticks{50}; now += {1}) {
            if (random.chance(0.4f)) board.flags = {random.below(8)};
            checker.ticked = {};
            if (TreeTicker(tree, run, board, now, checker).tick() != Status::Running)
                checker.expect(checker.started.empty());
        }
        TreeTicker(tree, run, board, now, checker).stop();
        REQUIRE(checker.violations == 0);
        REQUIRE(checker.started.empty());
        REQUIRE(std::ranges::count(run.phases, TreeRun::Phase::Idle) == std::ssize(nodes));
        starts += checker.starts;
    }
    CHECK(starts > 5000);
}

TEST_CASE_METHOD(BehaviourTreeFixture,
                 "a sequence resumes where it was, and ends at a failure or its last child") {
    nodes = {composite(TreeNodeKind::Sequence, {1, 2, 3}),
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
    nodes = {composite(TreeNodeKind::Selector, {1, 2}), action("a"), action()};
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
    nodes = {composite(TreeNodeKind::Selector, {1, 2}),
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
    nodes = {composite(TreeNodeKind::Parallel, {1, 2, 3}), {}, {}, {}};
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
    nodes = {{.limit = Ticks{2}, .cooldown = {3}, .inverts = inverts}};
    std::string history;
    for (int i = 0; i < 6; ++i) {
        tick();
        history += std::string_view("RSF").at(static_cast<std::size_t>(status));
    }
    CHECK(history == (inverts ? "RRFSSR" : "RRSFFR"));
}

TEST_CASE_METHOD(BehaviourTreeFixture,
                 "a cooldown applies only after an action has started, however briefly") {
    nodes = {composite(TreeNodeKind::Selector, {1, 3}),
             composite(TreeNodeKind::Sequence, {2}),
             action("a"),
             {}};
    nodes[1].cooldown = {3};
    CHECK(tick() == "+3 3");
    set("a");
    host.results[2] = Status::Failure;
    CHECK(tick() == "-3 +2 2 -2 +3 3");
    CHECK(tick() == "3");
    CHECK(tick() == "3");
    CHECK(tick() == "-3 +2 2 -2 +3 3");
}

TEST_CASE_METHOD(BehaviourTreeFixture, "an interrupted node also has a cooldown") {
    nodes = {composite(TreeNodeKind::Selector, {1, 2}), action("a"), {.cooldown = {2}}};
    tick();
    set("a");
    tick();
    set("a", false);
    CHECK(tick() == "-1");
    CHECK(tick() == "+2 2");
}

TEST_CASE_METHOD(BehaviourTreeFixture,
                 "a repeating node starts again on the next tick, until it fails") {
    nodes = {
        composite(TreeNodeKind::Parallel, {1, 2}), {}, composite(TreeNodeKind::Sequence, {3}), {}};
    if (GENERATE(false, true)) {
        nodes[0].children.push_back(BehaviourNodeKey{3});
        nodes[2] = {.kind = TreeNodeKind::Condition};
        nodes[3].repeats = true;
    } else {
        nodes[2].repeats = true;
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

TEST_CASE_METHOD(BehaviourTreeFixture, "the longest cooldown never ends") {
    nodes = {{.cooldown = {std::numeric_limits<std::int32_t>::max()}}};
    host.results[0] = Status::Success;
    now = {5};
    CHECK(tick() == "+0 0 -0");
    now = {2000000000};
    CHECK(tick().empty());
}

TEST_CASE_METHOD(BehaviourTreeFixture, "every node of a large tree has its own cooldown") {
    const std::size_t count = GENERATE(70U, 1000U);
    nodes.assign(count, {.cooldown = {5000}});
    nodes[0] = {.kind = TreeNodeKind::Selector};
    for (std::size_t i = 1; i < count; ++i)
        nodes[0].children.push_back(static_cast<BehaviourNodeKey>(i));
    struct {
        std::size_t latest = 0;
        void start(BehaviourNodeKey key) { latest = index_of(key); }
        static Status tick(BehaviourNodeKey /*key*/) { return Status::Success; }
        void stop(BehaviourNodeKey /*key*/) const {}
    } instant;
    const BehaviourTree tree(schema, nodes);
    for (std::size_t i = 1; i < count; ++i, now += {1}) {
        TreeTicker(tree, run, board, now, instant).tick();
        REQUIRE(instant.latest == i);
    }
    CHECK(TreeTicker(tree, run, board, now, instant).tick() == Status::Failure);
}

TEST_CASE_METHOD(BehaviourTreeFixture, "an unsound tree is refused, with the node and the cause") {
    const auto refuses = [&](const std::vector<BehaviourNode>& given, const char* message) {
        CHECK_THAT(refusal([&] { return BehaviourTree(schema, given); }), has_text(message));
    };
    refuses({}, "no nodes");
    refuses({{"both", TreeNodeKind::Parallel}},
            "node 'both': a selector, a sequence or a parallel needs");
    refuses({composite(TreeNodeKind::Action, {1}), {}},
            "node 0: an action or a condition cannot have children");
    refuses({composite(TreeNodeKind::Sequence, {1, 9}), {}}, "node 0: its child 9 does not exist");
    refuses({composite(TreeNodeKind::Sequence, {1}), composite(TreeNodeKind::Selector, {0})},
            "node 0, must come after it");
    refuses({composite(TreeNodeKind::Sequence, {1, 1}), {}}, "node 1, has a parent already");
    refuses({{}, {"stray"}}, "node 'stray': no earlier node has it as a child");
    refuses({{.cooldown = {-1}}}, "cooldown must not be negative");
    refuses({{.limit = Ticks{-1}}}, "limit must not be negative");
    refuses({{.when = NamedFactsFixture{"a", "b", "c", "d"}.when("d")}}, "not in the schema");

    for (std::size_t i = 1; i < BehaviourTree::max_depth; ++i)
        nodes.push_back(
            {.kind = TreeNodeKind::Selector, .children = {static_cast<BehaviourNodeKey>(i)}});
    nodes.push_back({.kind = TreeNodeKind::Condition});
    tick();
    CHECK(status == Status::Success);
    nodes.back() = {.kind = TreeNodeKind::Selector,
                    .children = {static_cast<BehaviourNodeKey>(nodes.size())}};
    nodes.emplace_back();
    refuses(nodes, "nested more than 256 deep");
}
