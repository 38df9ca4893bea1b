// Tests of the builders of trees, task networks and GOAP domains, and of the effect language.
#include <string>

#include "ai/planning_helpers.hpp"
#include "support/catch.hpp"
#include "toroids/ai/decide/tree_builder.hpp"
#include "toroids/ai/knowledge/effects.hpp"
#include "toroids/ai/planning/goap_builder.hpp"
#include "toroids/ai/planning/htn.hpp"
#include "toroids/ai/planning/htn_builder.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

struct BuilderFixture : NamedFactsFixture {
    NumberKey ammo = schema.add_number("ammo", {0, 8, 8});
    NumberKey clip = schema.add_number("clip", non_negative);

    BuilderFixture() : NamedFactsFixture{"armed", "seen", "android"} {}

    TreeBuilder tree() const { return TreeBuilder(schema); }
    HtnBuilder htn() const { return HtnBuilder(schema); }
    GoapBuilder goap() const { return GoapBuilder(schema); }
    Effects effects(std::string_view text) const {
        Effects made;
        add_effects(made, text, schema);
        return made;
    }
};

// Writes a subtree as "name(child child)".
std::string tree_outline(const BehaviourTree& tree, BehaviourNodeKey key = {}) {
    std::string text;
    for (const BehaviourNodeKey child : tree.node(key).children)
        text.append(text.empty() ? "(" : " ").append(tree_outline(tree, child));
    return tree.node(key).name + text + (text.empty() ? "" : ")");
}

}  // namespace

TEST_CASE_METHOD(BuilderFixture, "a tree is built as it is nested, and may include other trees") {
    const BehaviourTree fight = tree().parallel("p").action("x").action("y").end().build();
    TreeBuilder builder = tree();
    builder.selector("root").sequence("s").when("seen").condition("armed").invert();
    builder.subtree(fight).limit({9}).end().cooldown({5}).when("armed or ammo > 0");
    const BehaviourTree built = builder.subtree(fight).action("z").repeat().end().build();
    CHECK(tree_outline(built) == "root(s( p(x y)) p(x y) z)");

    const auto nodes = built.nodes();
    CHECK(nodes[0].kind == BehaviourNode::Kind::Selector);
    CHECK(nodes[1].kind == BehaviourNode::Kind::Sequence);
    CHECK(nodes[1].cooldown == Ticks{5});
    CHECK(nodes[1].when.text() == "(seen) and (armed or ammo > 0)");
    CHECK((nodes[2].kind == BehaviourNode::Kind::Condition && nodes[2].inverts));
    CHECK((nodes[3].kind == BehaviourNode::Kind::Parallel && nodes[3].limit == Ticks{9}));
    CHECK(nodes.back().repeats);
}

TEST_CASE_METHOD(BuilderFixture, "the tree builder explains each mistake") {
    CHECK_THROWS_WITH(tree().action("x").when("sen"),
                      "node 'x': in \"sen\", unknown fact 'sen'; did you mean 'seen'?");
    CHECK_THROWS_WITH(tree().sequence("s").action("x").build(), has_text("'s': it is still open"));
    CHECK_THROWS_WITH(tree().action("x").end(), has_text("no open node"));
    CHECK_THROWS_WITH(tree().action("x").action("y"), has_text("'y': it would be a second root"));
    CHECK_THROWS_WITH(tree().repeat(), has_text("repeat() must follow a node"));
    CHECK_THROWS_WITH(tree().parallel("p").end().build(), has_text("at least one child"));
}

TEST_CASE_METHOD(BuilderFixture, "tasks refer by name to later tasks, and to themselves") {
    HtnBuilder builder = htn();
    builder.sequence("root").task("Load").task("fire all").end();
    builder.selector("fire all").sequence().task("shoot").task("fire all").end();
    builder.primitive("holster").rest({7}).end();
    builder.primitive("load").effects("ammo = clip").effects("armed");
    builder.primitive("shoot").when("armed").when("ammo > 0").effects("ammo -= 1");
    const TaskNetwork network = builder.build();
    board.set(clip, 2);
    std::string steps;
    for (const auto& entry : decompose(network, board).tree) {
        const HtnTask& task = network.task(entry.task);
        if (task.children.empty()) steps += task.name + std::to_string(task.rest.count) + ' ';
    }
    CHECK(steps == "load0 shoot0 shoot0 holster7 ");
}

TEST_CASE_METHOD(BuilderFixture, "the HTN builder explains each mistake") {
    CHECK_THROWS_WITH(htn().sequence("s").task("shot").end().primitive("shoot").build(),
                      "task 's': unknown task 'shot'; did you mean 'shoot'?");
    CHECK_THROWS_WITH(htn().sequence().primitive("x").primitive("X").end().build(),
                      has_text("'X': it is defined twice"));
    CHECK_THROWS_WITH(htn().primitive("x").primitive("y").build(),
                      has_text("'y': the root does not lead to it"));
    CHECK_THROWS_WITH(htn().sequence("s").task("x").when("seen"), has_text("and not a task()"));
    CHECK_THROWS_WITH(htn().sequence("s").task("s").end().build(), has_text("no way out"));
    CHECK_THROWS_WITH(htn().selector("s").primitive("x").build(), has_text("still open"));
    CHECK_THROWS_WITH(htn().task("x"), has_text("inside a selector or a sequence"));
    CHECK_THROWS_WITH(htn().primitive("x").effects("amo = 1"), has_text("did you mean 'ammo'?"));
}

TEST_CASE_METHOD(BuilderFixture, "a GOAP domain has the actions and the goals that were written") {
    GoapBuilder builder = goap();
    builder.imagined("seen").goal("find").wants("seen").when("ammo > 50%").rest({4});
    builder.action("look").preconditions("armed").effects("seen").effects("not armed").cost(3);
    const GoapDomain domain = builder.build({.budget = 9});
    CHECK(domain.imagined() == literals("seen").yes);
    CHECK(domain.actions()[0].preconditions == literals("armed"));
    CHECK(domain.actions()[0].effects == literals("seen and not armed"));
    CHECK(domain.actions()[0].cost == 3);
    CHECK(domain.goals()[0].wants == literals("seen"));
    CHECK(domain.goals()[0].when.text() == "ammo > 50%");
    CHECK(domain.goals()[0].rest == Ticks{4});
    CHECK(domain.settings().budget == 9);
}

TEST_CASE_METHOD(BuilderFixture, "the GOAP builder explains each mistake") {
    CHECK_THROWS_WITH(goap().action("x").effects("armd"),
                      "action 'x': in \"armd\", unknown fact 'armd'; did you mean 'armed'?");
    CHECK_THROWS_WITH(goap().action("x").preconditions("ammo > 0"), has_text("a planner cannot"));
    CHECK_THROWS_WITH(goap().action("x").action("x"), has_text("defined twice"));
    CHECK_THROWS_WITH(goap().action("x").wants("seen"), "action 'x': wants() must follow goal()");
    CHECK_THROWS_WITH(goap().goal("g").cost(1), "goal 'g': cost() must follow action()");
    CHECK_THROWS_WITH(goap().goal("g").wants("seen").build(), has_text("no action has the effect"));
}

TEST_CASE_METHOD(BuilderFixture, "effects change numbers in order, and within their ranges") {
    const auto ammo_after = [&](std::string_view text) {
        Blackboard facts;
        facts.set(ammo, 3);
        facts.set(clip, 2);
        effects(text).apply(facts, schema);
        return facts.get(ammo);
    };
    CHECK(ammo_after("ammo = 6") == 6);
    CHECK(ammo_after("ammo-=1") == 2);
    CHECK(ammo_after("ammo += -0.5") == 2.5f);
    CHECK(ammo_after("ammo += 50%") == 7);
    CHECK(ammo_after("clip += 2 AND ammo += clip") == 7);
    CHECK(ammo_after("ammo += 99") == 8);
    CHECK(ammo_after("ammo -= 99, ammo += 1") == 1);
    CHECK(describe(effects("ammo -= 0.1, (android and not seen) and clip = ammo"), schema) ==
          "not seen, android, ammo -= 0.1, clip = ammo");
}

TEST_CASE_METHOD(BuilderFixture, "a faulty effect is refused at its place in the text") {
    const auto fault = [&](std::string_view text) -> std::string {
        try {
            effects(text);
        } catch (const ConditionError& error) {
            return std::to_string(error.offset()) + ": " + error.what();
        }
        return "accepted";
    };
    CHECK_THAT(fault("armed, ammo *= 2"), has_text("13: an effect changes a number with"));
    CHECK_THAT(fault("ammo == 2"), has_text("5: an effect changes a number with"));
    CHECK_THAT(fault("seen and armed = 1"), has_text("9: 'armed' is true or false"));
    CHECK_THAT(fault("seen, ammo = clop"), has_text("13: unknown fact 'clop'"));
    CHECK_THAT(fault("ammo"), has_text("0: 'ammo' is a number; change it"));
    CHECK_THAT(fault("seen, not seen"), has_text("10: 'seen' cannot be both"));
    for (const char* text : {"", "ammo =", "= 1", "1 = ammo", "seen,", "ammo = 1 or seen",
                             "clip = 5%", "ammo = 1e99", "not ammo = 1", "ammo > 1"})
        CHECK(fault(text) != "accepted");
}
