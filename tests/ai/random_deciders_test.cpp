// Random schemas, conditions, machines, selectors and scripts either throw when they are built, or
// run cleanly.
#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "ai/definition_generator.hpp"
#include "support/catch.hpp"
#include "toroids/ai/decide/utility.hpp"
#include "toroids/ai/fsm/dot.hpp"
#include "toroids/ai/knowledge/lint.hpp"
#include "toroids/ai/staging/script.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

Machine random_machine(DefinitionGenerator& make) {
    MachineBuilder builder;
    const std::size_t states = make.count(20);
    std::vector<std::vector<WeightedState>> children(states + 1);
    for (std::size_t i = 1; i <= states; ++i) {
        const auto parent =
            make.random.chance(0.5f) ? static_cast<StateId>(i - 1) : make.key<StateId>(i);
        const StateId state = builder.state(make.token({"S"}) + std::to_string(i), parent);
        children.at(static_cast<std::size_t>(parent)).push_back({state, make.number(0.1f, 5)});
    }
    for (std::size_t i = 0; i <= states; ++i) {
        if (!children[i].empty())
            builder.start(make.is_odd() ? make.key<StateId>(states) : static_cast<StateId>(i),
                          children[i]);
    }
    for (std::size_t left = make.count(25); left > 0; --left) {
        Transition transition{
            .from = make.key<StateId>(states + 1),
            .move = make.one_of({Move::Go, Move::Push, Move::Push, Move::Pop, Move::Back}),
            .after = make.ticks(3),
            .when = make.condition()};
        if (make.random.chance(0.2f)) transition.on = make.key<EventId>(max_events);
        if (transition.move == Move::Go || transition.move == Move::Push || make.is_odd())
            transition.to.resize(make.count(2));
        for (WeightedState& target : transition.to)
            target = {static_cast<StateId>(1 + make.key(states)), make.number(0.1f, 5)};
        builder.transition(transition);
    }
    builder.limit_stack(make.count(20));
    return builder.build();
}

// The oracle of a run: the states that have been entered and not yet exited, with their ages.
struct EnteredStatesHost {
    std::vector<std::pair<StateId, Ticks>> open;
    bool is_balanced = true;

    void enter(StateId state) { open.emplace_back(state, Ticks{}); }
    void update(StateId /*state*/) const {}
    void exit(StateId state) {
        is_balanced = is_balanced && !open.empty() && open.back().first == state;
        if (!open.empty()) open.pop_back();
    }

    // Compares the run with the oracle, and then ages the active states by a tick.
    bool agrees_with(const Machine& machine, const MachineRun& run, Ticks now) {
        std::vector<StateId> expected(run.stack.empty() ? 0 : 1, StateId::Global);
        for (const auto& frame : run.stack) {
            for (const StateId state : machine.path(frame.leaf)) expected.push_back(state);
        }
        bool agrees = is_balanced && run.stack.size() <= machine.stack_limit() &&
                      std::ranges::equal(open, expected, {}, &std::pair<StateId, Ticks>::first);
        for (std::size_t i = open.size() - machine.path(run.leaf()).size();
             agrees && i < open.size(); ++i) {
            agrees = time_in_state(machine, run, open[i].first, now) == open[i].second;
            open[i].second += Ticks{1};
        }
        return agrees;
    }
};

void run_random_machine(DefinitionGenerator& make, const Machine& machine) {
    MachineRun run;
    EnteredStatesHost host;
    bool agrees = true;
    for (Ticks now; now < Ticks{200}; now += {1}) {
        run.raise(static_cast<EventId>(make.random.below(80)));
        if (const auto result = decide(machine, run, make.facts(), now, make.random)) {
            perform(*result, host);
            evidence(result->change, machine, make.schema);
            newly_entered(machine, result->change);
        }
        if (make.random.chance(0.02f)) perform(halt(machine, run, now), host);
        const auto forced = static_cast<StateId>(make.random.below(machine.state_count() + 1));
        if (make.random.chance(0.05f)) perform(force(machine, run, forced, now, make.random), host);
        update(machine, run, host);
        agrees = agrees && host.agrees_with(machine, run, now);
    }
    REQUIRE(agrees);
    unreachable_states(machine);
    REQUIRE_THAT(to_dot(machine, run), has_text("digraph"));
}

}  // namespace

TEST_CASE("a random schema is rejected, or each of its facts has a place of its own") {
    require_rejected_or_runs(
        [](DefinitionGenerator& make) {
            Schema schema;
            for (std::size_t left = make.count(150); left > 0; --left) {
                const std::string name =
                    make.is_odd() ? make.token({"x"}) : "f" + std::to_string(left);
                if (make.random.chance(0.5f)) {
                    schema.add_flag(name);
                } else {
                    schema.add_number(name,
                                      {make.number(-9, 0), make.number(1, 9), make.number(1, 9)});
                }
            }
            if (make.is_odd()) schema.rename(make.key<FlagKey>(50), "renamed");
            return schema;
        },
        [](DefinitionGenerator& /*make*/, const Schema& schema) {
            Blackboard facts;
            for (const std::string& name : schema.names())
                std::visit([&](auto key) { facts.set(key, true); }, schema.find(name).value());
            REQUIRE(facts.flags.count() + std::ranges::count(facts.numbers, 1.0f) ==
                    std::ssize(schema.names()));
        });
}

TEST_CASE("a random condition is rejected, or can be evaluated, explained and linted") {
    require_rejected_or_runs(
        [](DefinitionGenerator& make) { return Condition(make.condition_text(5), make.schema); },
        [](DefinitionGenerator& make, const Condition& condition) {
            lint_condition(condition.text(), make.schema);
            const bool can_hold = condition.can_hold({.may_be_true = ~FactSet{}});
            for (int i = 0; i < 20; ++i) {
                const Blackboard facts = make.facts();
                REQUIRE((can_hold || !condition.holds(facts)));
                condition.evidence(facts, make.schema);
            }
        });
}

TEST_CASE("a random machine is rejected, or exits what it entered and keeps its timers") {
    require_rejected_or_runs(random_machine, run_random_machine);
}

TEST_CASE("a random utility selector is rejected, or scores each option within its weight") {
    require_rejected_or_runs(
        [](DefinitionGenerator& make) {
            std::vector<Option> options(make.count(24));
            for (Option& option : options) {
                option = {.when = make.condition(), .weight = make.number(0, 2)};
                option.considerations.resize(make.random.below(3));
                for (Consideration& each : option.considerations) {
                    each = {make.key<NumberKey>(2),
                            {make.number(0, 100), make.number(0, 100),
                             make.key<ResponseCurve::Shape>(4)}};
                }
            }
            return UtilitySelector(options, make.schema, make.number(0, 1));
        },
        [](DefinitionGenerator& make, const UtilitySelector& selector) {
            Choice choice{.option = make.key<OptionKey>(3)};
            for (int i = 0; i < 30; ++i) {
                choose(selector, choice, make.facts());
                REQUIRE(std::ranges::equal(choice.scores, selector.options(),
                                           [](float score, const Option& option) {
                                               return score >= 0 && score <= option.weight * 1.001f;
                                           }));
                REQUIRE(choice.option.has_value() == (std::ranges::max(choice.scores) > 0));
            }
        });
}

TEST_CASE("a random script's conditions are rejected, or it begins its steps in order") {
    require_rejected_or_runs(
        [](DefinitionGenerator& make) {
            Script<std::size_t> script{.loops = make.random.chance(0.5f)};
            for (std::size_t left = make.count(12); left > 0; --left)
                script.steps.push_back({script.steps.size(), make.ticks(3), make.condition()});
            return script;
        },
        [](DefinitionGenerator& make, const Script<std::size_t>& script) {
            ScriptRun run;
            std::size_t begun = 0;
            bool in_order = true;
            for (Ticks now; now < Ticks{100}; now += {1}) {
                play(script, run, make.facts(), now,
                     [&](std::size_t step) { in_order &= step == begun++ % script.steps.size(); });
            }
            REQUIRE(in_order);
            REQUIRE((begun > 0) == !script.steps.empty());
        });
}

TEST_CASE("a script of more than 65,536 steps ends") {
    Script<int> script;
    script.steps.resize(70000);
    ScriptRun run;
    play(script, run, {}, {}, [](int /*action*/) {});
    CHECK(run.is_over(script));
}

TEST_CASE("an invalid schema, machine or selector is rejected with its cause") {
    Schema schema;
    const NumberKey health = schema.add_number("health");
    CHECK_THROWS_WITH(schema.add_flag(""), has_text("needs a name"));
    CHECK_THROWS_WITH(schema.add_number("ammo", {9, 0}), has_text("fact 'ammo': its range"));
    CHECK_THROWS_AS(lint_condition("ghost > 1", schema), ConditionError);

    MachineBuilder builder;
    const StateId idle = builder.state("Idle");
    CHECK_THROWS_WITH(builder.transition({.to = {{StateId{9}}}}), has_text("no state 9"));
    CHECK_THROWS_WITH(builder.transition({.to = {{idle, 3e38f}, {idle, 3e38f}}}),
                      has_text("too large"));
    CHECK_THROWS_WITH(builder.transition({.to = {{idle}}, .after = {-1}}), has_text("negative"));
    CHECK_THROWS_WITH(builder.transition({.to = {{idle}}, .on = EventId{64}}), has_text("0 to 63"));

    const auto with = [&](const Option& option) { return UtilitySelector({option}, schema); };
    CHECK_THROWS_WITH(UtilitySelector({}, schema), has_text("at least one option"));
    CHECK_THROWS_WITH(with({.name = "flee", .weight = -1}), has_text("option 'flee': weight"));
    CHECK_THROWS_WITH(with({.considerations = {{NumberKey{1}}}}), has_text("not in the schema"));
    CHECK_THROWS_WITH(with({.considerations = {{health, {2, 2}}}}), has_text("curve for 'health'"));
}
