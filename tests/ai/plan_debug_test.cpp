// Tests of the labels and the Graphviz text of trees, task networks and GOAP plans.
#include <string>
#include <vector>

#include "ai/planning_helpers.hpp"
#include "support/catch.hpp"
#include "toroids/ai/decide/tree_builder.hpp"
#include "toroids/ai/decide/tree_debug.hpp"
#include "toroids/ai/planning/goap_builder.hpp"
#include "toroids/ai/planning/goap_debug.hpp"
#include "toroids/ai/planning/htn_builder.hpp"
#include "toroids/ai/planning/htn_debug.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

struct PlanDebugFixture : NamedFactsFixture {
    std::vector<DebugShape> shapes;
    DebugSink sink{shapes, {Layer::Planning}};
    DebugSink other_layers{shapes, {Layer::Steering}};

    PlanDebugFixture() : NamedFactsFixture{"key", "open", "inside"} { schema.add_number("ammo"); }

    std::string only_label() const {
        REQUIRE(shapes.size() == 1);
        return shapes[0].text;
    }
};

// Action 1 succeeds at once, and every other runs for ever.
struct FirstSucceedsTreeHost {
    void start(BehaviourNodeKey /*node*/) const {}
    static Status tick(BehaviourNodeKey node) {
        return node == BehaviourNodeKey{1} ? Status::Success : Status::Running;
    }
    void stop(BehaviourNodeKey /*node*/) const {}
};

}  // namespace

TEST_CASE_METHOD(PlanDebugFixture, "a tree shows its running nodes and its cooldowns") {
    TreeBuilder builder(schema);
    builder.sequence("guard").action("shout").cooldown({10});
    builder.parallel().when("not open").action("run").action("fire").end().end();
    const BehaviourTree tree = builder.build();
    TreeRun run;
    FirstSucceedsTreeHost host;
    TreeTicker(tree, run, board, {}, host).tick();
    for (const DebugSink debug : {sink, other_layers}) draw_tree(tree, run, debug, {});
    CHECK(only_label() == "guard (sequence)\n  parallel\n    > run\n    > fire");

    const std::string dot = to_dot(tree, run, {4});
    CHECK_THAT(dot, has_text(R"(n1 [label="shout\ncooldown 10\nready in 6")"));
    CHECK_THAT(dot, has_text(R"(parallel\nwhen not open\nrunning for 4", fillcolor="#ffe08a")"));
    CHECK_THAT(dot, has_text("n0 -> n1;"));
    CHECK_THAT(dot, has_text("n2 -> n4 [penwidth"));
    CHECK_THAT(to_dot(tree), !has_text("#"));
}

TEST_CASE_METHOD(PlanDebugFixture, "a name stays text in Graphviz, whatever it holds") {
    CHECK_THAT(to_dot(TreeBuilder(schema).action("a\"];\n\\N &lt; \r\\").build()),
               has_text(R"([label="a\"];\n\\N &amp;lt; \\u000d\\", style)"));
}

TEST_CASE_METHOD(PlanDebugFixture, "an HTN plan shows its current task, and what was rejected") {
    HtnBuilder builder(schema);
    builder.sequence("raid").primitive("load").effects("ammo = 2").selector("enter");
    builder.primitive("blast").when("ammo > 5").task("load").end().end();
    const TaskNetwork network = builder.build();
    CHECK_THAT(to_dot(network), has_text(R"(n1 [label="load\neffects: ammo = 2")"));
    CHECK_THAT(to_dot(network), has_text(R"(n2 -> n1 [label=" 2", style="dashed"])"));

    HtnRun run;
    replan(network, run, board, {});
    conclude(network, run, Status::Success, {});
    for (const DebugSink debug : {sink, other_layers}) draw_plan(network, run, debug, {});
    CHECK(only_label() == "raid (sequence)\n  load\n  enter (selector)\n    > load");
    const std::string dot = to_dot(network, run);
    CHECK_THAT(dot, has_text("#ffe08a\"];\n  n2 -> n3;"));
    CHECK_THAT(dot, has_text("n0 -> n2;"));
    CHECK_THAT(dot, has_text(R"(blast\nneeds ammo > 5\nfound ammo = 2)"));
}

TEST_CASE_METHOD(PlanDebugFixture, "a GOAP plan shows its current step, and its causal links") {
    GoapBuilder builder(schema);
    builder.action("unlock").preconditions("key").effects("open").cost(2.5);
    builder.action("enter").preconditions("open").effects("inside");
    const GoapDomain domain = builder.goal("break in").wants("inside and open").build();
    PlanRun run;
    Planner planner;
    set("key");
    decide(domain, run, ReplanReason::Idle, board, {}, planner, {});
    for (const DebugSink debug : {sink, other_layers}) draw_plan(domain, run, debug, {});
    CHECK(only_label() == "break in\n> unlock\n  enter");

    const std::string dot = to_dot(domain, run);
    CHECK_THAT(dot, has_text(R"(effects: open", style="filled,rounded", fillcolor="#ffe08a")"));
    CHECK_THAT(dot, has_text(R"(n0 -> n1 [label=" key")"));
    CHECK_THAT(dot, has_text(R"(n1 -> n3 [label=" open")"));
    CHECK_THAT(dot, has_text(R"(n2 -> n3 [label=" inside")"));
    CHECK_THAT(to_dot(PlanProblem{domain.actions()}, run.steps, schema), has_text("cost 2.5"));
}

TEST_CASE_METHOD(PlanDebugFixture, "an idle GOAP agent shows why it pursues no goal") {
    GoapBuilder builder(schema);
    builder.action("enter").preconditions("key").effects("inside and open");
    builder.goal("a").wants("open").goal("b").wants("inside").when("key");
    const GoapDomain domain = builder.goal("c").wants("inside").build();
    PlanRun run;
    Planner planner;
    set("open");
    decide(domain, run, ReplanReason::Idle, board, {}, planner, {});
    draw_plan(domain, run, board, {1}, sink, {});
    CHECK_THAT(only_label(), has_text("idle\na: met\nb: not wanted, as "));
    CHECK_THAT(only_label(), has_text("\nc: no plan"));
    CHECK_THAT(to_dot(domain, run, board, {30}), has_text("c: waiting for the next decision"));
    CHECK_THAT(to_dot(domain, run), has_text(R"(idle\na: met, not wanted or)"));
    CHECK_THAT(to_dot(domain, run), has_text("c: no plan when last considered"));
}
