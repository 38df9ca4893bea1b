// Tests of the hierarchical, push-down state machine and its builder.
#include <map>
#include <utility>

#include "support/catch.hpp"
#include "toroids/ai/fsm/dot.hpp"
#include "toroids/ai/fsm/run.hpp"

using namespace toroids::ai;

namespace {

// A guard's state machine, to which each test adds its own transitions. The fixture is also the
// host, and logs +enter, -exit and ~update.
struct GuardMachineFixture {
    Schema schema;
    FlagKey alarm = schema.add_flag("alarm");
    FlagKey empty = schema.add_flag("empty");
    MachineBuilder builder;
    StateId calm = builder.state("Calm");
    StateId walk = builder.state("Walk", calm);
    StateId rest = builder.state("Rest", calm);
    StateId fight = builder.state("Fight");
    StateId stab = builder.state("Stab", fight);
    StateId duck = builder.state("Duck");
    StateId load = builder.state("Load");

    Blackboard facts;
    MachineRun run;
    Random random{1};
    Ticks now;
    std::string calls;

    Condition when(std::string_view text) const { return {text, schema}; }
    void enter(StateId state) { calls += '+' + builder.build().name(state); }
    void exit(StateId state) { calls += '-' + builder.build().name(state); }
    void update(StateId state) { calls += '~' + builder.build().name(state); }

    std::string step() {
        if (const auto result = decide(builder.build(), run, facts, now, random))
            perform(*result, *this);
        now += Ticks{1};
        return std::exchange(calls, "");
    }
};

}  // namespace

TEST_CASE_METHOD(GuardMachineFixture, "a machine starts in its first state's default child") {
    CHECK(step() == "+Global+Calm+Walk");
    CHECK(step().empty());
    toroids::ai::update(builder.build(), run, *this);
    CHECK(calls == "~Calm~Walk~Global");
    CHECK(builder.build().path_name(run.leaf()) == "Calm/Walk");
}

TEST_CASE_METHOD(GuardMachineFixture,
                 "exits run inner to outer and enters outer to inner, except a shared parent") {
    builder.transition({.from = walk, .to = {{rest}}});
    builder.transition({.from = rest, .to = {{fight}}});
    builder.transition({.from = fight, .to = {{fight}}});
    step();
    CHECK(step() == "-Walk+Rest");
    CHECK(step() == "-Rest-Calm+Fight+Stab");
    CHECK(step() == "-Stab-Fight+Fight+Stab");
}

TEST_CASE_METHOD(GuardMachineFixture,
                 "a parent's transition comes before its child's, and the trace says why") {
    builder.transition({.from = walk, .to = {{rest}}});
    const TransitionId id =
        builder.transition({.from = calm, .to = {{fight}}, .when = when("alarm")});
    step();
    facts.set(alarm, true);
    const StateChange change = decide(builder.build(), run, facts, now, random)->change;
    CHECK(change.from == walk);
    CHECK(change.to == stab);
    CHECK(change.transition == id);
    CHECK(evidence(change, builder.build(), schema) == "alarm");
}

TEST_CASE_METHOD(GuardMachineFixture, "a global transition that stays true fires once") {
    builder.transition({.to = {{fight}}});
    step();
    CHECK(step() == "-Walk-Calm+Fight+Stab");
    CHECK(step().empty());
}

TEST_CASE_METHOD(GuardMachineFixture, "an event is seen by one decision") {
    builder.transition({.from = walk, .to = {{rest}}, .on = EventId{3}, .when = when("alarm")});
    step();
    run.raise(EventId{3});
    CHECK(step().empty());
    facts.set(alarm, true);
    run.raise(EventId{2});
    CHECK(step().empty());
    run.raise(EventId{3});
    CHECK(step() == "-Walk+Rest");
}

TEST_CASE_METHOD(GuardMachineFixture, "a parent's timer keeps running while its children change") {
    builder.transition({.from = walk, .to = {{rest}}, .after = {2}});
    builder.transition({.from = calm, .to = {{fight}}, .after = {3}});
    step();
    CHECK(step().empty());
    CHECK(step() == "-Walk+Rest");
    CHECK(step() == "-Rest-Calm+Fight+Stab");
}

TEST_CASE_METHOD(GuardMachineFixture,
                 "a pushed state suspends the one below, including its timer") {
    builder.transition({.move = Move::Push, .to = {{duck}}, .when = when("alarm")});
    builder.transition({.from = duck, .move = Move::Pop, .after = {5}});
    builder.transition({.from = walk, .to = {{rest}}, .after = {3}});
    step();
    facts.set(alarm, true);
    CHECK(step() == "+Duck");
    for (int i = 0; i < 4; ++i) CHECK(step().empty());
    facts.set(alarm, false);
    CHECK(step() == "-Duck");
    CHECK(run.leaf() == walk);
    CHECK(step().empty());
    CHECK(step() == "-Walk+Rest");
}

TEST_CASE_METHOD(GuardMachineFixture,
                 "an earlier Push transition can interrupt a later one, but not the reverse") {
    builder.transition({.move = Move::Push, .to = {{duck}}, .when = when("alarm")});
    builder.transition({.move = Move::Push, .to = {{load}}, .when = when("empty")});
    step();
    const bool duck_first = GENERATE(true, false);
    facts.set(duck_first ? alarm : empty, true);
    CHECK(step() == (duck_first ? "+Duck" : "+Load"));
    facts.set(duck_first ? empty : alarm, true);
    CHECK(step() == (duck_first ? "" : "+Duck"));
    CHECK(step().empty());
}

TEST_CASE_METHOD(GuardMachineFixture,
                 "a global transition, or a halt, ends every state on the stack") {
    builder.transition({.to = {{fight}}, .when = when("alarm")});
    builder.transition({.move = Move::Push, .to = {{load}}});
    step();
    step();
    SECTION("transition") {
        facts.set(alarm, true);
        CHECK(step() == "-Load-Walk-Calm+Fight+Stab");
    }
    SECTION("halt") {
        perform(halt(builder.build(), run, now), *this);
        CHECK(calls == "-Load-Walk-Calm-Global");
        CHECK(run.stack.empty());
    }
}

TEST_CASE_METHOD(GuardMachineFixture, "going back returns to the previous leaf, if there is one") {
    builder.transition({.from = walk, .move = Move::Back});
    builder.transition({.from = walk, .move = Move::Pop});
    builder.transition({.from = walk, .to = {{rest}}});
    builder.transition({.from = rest, .to = {{duck}}});
    builder.transition({.from = duck, .move = Move::Back});
    step();
    CHECK(step() == "-Walk+Rest");
    step();
    CHECK(step() == "-Duck+Calm+Rest");
}

TEST_CASE_METHOD(GuardMachineFixture,
                 "Markov transitions and random children follow their weights") {
    builder.start(calm, {{walk, 1}, {rest, 4}});
    builder.transition({.from = calm, .to = {{duck, 3}, {load, 1}}});
    const Machine machine = builder.build();
    std::map<StateId, int> visits;
    for (int i = 0; i < 4000; ++i) {
        MachineRun agent;
        ++visits[decide(machine, agent, facts, now, random)->change.to];
        ++visits[decide(machine, agent, facts, now, random)->change.to];
    }
    CHECK(visits[rest] == about(3200, 100));
    CHECK(visits[duck] == about(3000, 100));
}

TEST_CASE_METHOD(GuardMachineFixture, "the builder rejects an invalid machine") {
    CHECK_THROWS_WITH(builder.state("walk"), has_text("already a state"));
    CHECK_THROWS_WITH(builder.start(calm, {{stab}}), has_text("not inside 'Calm'"));
    CHECK_THROWS_WITH(builder.transition({.from = calm}), has_text("no state is named"));
    CHECK_THROWS_WITH(builder.transition({.to = {{walk, 0}}}), has_text("above zero"));
    CHECK_THROWS_WITH(MachineBuilder().build(), has_text("at least one state"));
}

TEST_CASE_METHOD(GuardMachineFixture,
                 "a forced state runs exits and enters, and is pushed if a transition pushes it") {
    builder.transition({.move = Move::Push, .to = {{duck}}, .when = when("alarm")});
    step();
    perform(force(builder.build(), run, fight, now, random), *this);
    CHECK(std::exchange(calls, "") == "-Walk-Calm+Fight+Stab");
    const TransitionResult result = force(builder.build(), run, duck, now, random);
    CHECK_FALSE(result.change.transition);
    CHECK(result.exited.empty());
    CHECK(run.stack.size() == 2);
}

TEST_CASE_METHOD(GuardMachineFixture, "forcing a state on a stopped machine starts it there") {
    perform(force(builder.build(), run, fight, now, random), *this);
    CHECK(calls == "+Global+Fight+Stab");
}

TEST_CASE_METHOD(GuardMachineFixture, "a machine that pushes in a loop stops at its stack limit") {
    builder.transition({.from = walk, .move = Move::Push, .to = {{duck}}});
    builder.transition({.from = duck, .to = {{load}}});
    builder.transition({.from = load, .move = Move::Push, .to = {{duck}}});
    const std::size_t limit = GENERATE(std::size_t{1}, default_stack_limit, std::size_t{40});
    if (limit != default_stack_limit) builder.limit_stack(limit);
    for (int i = 0; i < 100; ++i) step();
    CHECK(run.stack.size() == limit);
}

TEST_CASE_METHOD(GuardMachineFixture, "states nest up to the limit, and each has its own timer") {
    StateId deepest = walk;
    for (std::size_t depth = 3; depth <= max_state_depth; ++depth)
        deepest = builder.state("Level" + std::to_string(depth), deepest);
    CHECK_THROWS_WITH(builder.state("Deeper", deepest), has_text("nest at most 64"));
    StateId last = load;
    for (int i = 0; i < 300; ++i) last = builder.state("Extra" + std::to_string(i));
    builder.transition({.from = deepest, .to = {{deepest}}, .after = {2}});
    builder.transition({.from = calm, .to = {{last}}, .on = EventId{63}});
    const Machine machine = builder.build();
    for (int tick = 0; tick < 6; ++tick) decide(machine, run, facts, {tick}, random);
    CHECK(time_in_state(machine, run, deepest, {5}) == Ticks{1});
    CHECK(time_in_state(machine, run, walk, {5}) == Ticks{5});
    run.raise(EventId{63});
    CHECK(decide(machine, run, facts, {6}, random)->exited.size() == max_state_depth);
    CHECK(machine.name(run.leaf()) == "Extra299");
}

TEST_CASE_METHOD(GuardMachineFixture, "a machine exports as a statechart in Graphviz's language") {
    builder.transition({.move = Move::Push, .to = {{duck}}, .when = when("alarm")});
    builder.transition({.from = duck, .move = Move::Pop, .after = {5}});
    builder.transition({.from = calm, .to = {{fight, 3}, {rest, 1}}, .on = EventId{0}});
    facts.set(alarm, true);
    step();
    step();
    const std::vector<std::string> events{"shout"};
    const std::string dot = to_dot(builder.build(), run, events);
    const auto line_with = [&](const std::string& text) {
        const std::size_t at = dot.find(text);
        REQUIRE(at != std::string::npos);
        const std::size_t start = dot.rfind('\n', at);
        return dot.substr(start, dot.find('\n', at) - start);
    };
    CHECK_THAT(line_with("push\\n[alarm]"), has_text("n8 -> n6") && has_text("dashed"));
    CHECK_THAT(line_with("after 5 ticks"), has_text("n6 -> n17"));
    CHECK_THAT(line_with("\"pop\""), has_text("n17"));
    CHECK_THAT(line_with("on shout\\n75%"),
               has_text("n1 -> n4") && has_text("ltail") && has_text("lhead"));
    CHECK_THAT(line_with("on shout\\n25%"), has_text("n9 -> n3") && !has_text("ltail"));
    CHECK_THAT(line_with("\"Duck\""), has_text("#ffe08a"));
    CHECK_THAT(line_with("\"Walk\""), has_text("#e0e0e0"));
    CHECK_THAT(line_with("\"Rest\""), has_text("white"));
    CHECK_THAT(to_dot(builder.build()), has_text("on event 0") && !has_text("#ffe08a"));
}

TEST_CASE("unreachable states are found, even if they lead to each other") {
    MachineBuilder builder;
    const StateId idle = builder.state("Idle");
    const StateId fight = builder.state("Fight");
    const StateId aim = builder.state("Aim", fight);
    const StateId fire = builder.state("Fire", fight);
    const StateId lost = builder.state("Lost");
    const StateId found = builder.state("Found");
    builder.transition({.from = lost, .to = {{found}}});
    builder.transition({.from = found, .to = {{lost}}});
    builder.transition({.from = idle, .to = {{fire}}});
    CHECK(unreachable_states(builder.build()) == std::vector{aim, lost, found});
    builder.transition({.from = fight, .move = Move::Push, .to = {{fight}, {lost}}});
    CHECK(unreachable_states(builder.build()).empty());
}
