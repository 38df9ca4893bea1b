// Seeded random trees, task networks and GOAP domains, with wild values, made both directly and
// through the builders. Each must either be refused when it is built, or run cleanly.
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "ai/planning_helpers.hpp"
#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/decide/tree_builder.hpp"
#include "toroids/ai/decide/tree_debug.hpp"
#include "toroids/ai/decide/tree_runner.hpp"
#include "toroids/ai/planning/goap_builder.hpp"
#include "toroids/ai/planning/goap_debug.hpp"
#include "toroids/ai/planning/goap_runner.hpp"
#include "toroids/ai/planning/htn_builder.hpp"
#include "toroids/ai/planning/htn_debug.hpp"
#include "toroids/ai/planning/htn_runner.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

constexpr std::uint64_t wild_plan_seeds = 400;

// A source of the parts of a definition. Each is usually sound, and now and then wild.
struct WildPlanParts : NamedFactsFixture {
    Random random;
    std::size_t size = 1 + random.below(random.chance(0.2f) ? 90 : 12);
    float wildness = 0.15f / static_cast<float>(size);
    NumberKey number = schema.add_number("n", {0, 9});

    explicit WildPlanParts(std::uint64_t seed) : NamedFactsFixture{"a", "b", "c"}, random{seed} {}

    bool is_wild() { return random.chance(wildness); }
    template <class T>
    T any(std::initializer_list<T> values) {
        return values.begin()[random.below(values.size())];
    }
    template <class T>
    T mostly(T sound, std::initializer_list<T> wild) {
        return is_wild() ? any(wild) : sound;
    }
    template <class Key>
    Key key(std::size_t sound) {
        return static_cast<Key>(mostly<std::size_t>(sound, {0, random.below(size), size, ~0U}));
    }
    Ticks ticks() {
        using Limits = std::numeric_limits<std::int32_t>;
        return {mostly(any({0, 0, 0, 1, 2, 5, 9, Limits::max()}), {-1, Limits::min()})};
    }
    float real() {
        using Limits = std::numeric_limits<float>;
        return mostly(any({0.0f, 1.0f, 2.5f, Limits::max()}),
                      {-1.0f, Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()});
    }
    const char* literal_text() {
        return mostly(any({"a", "b", "not a", "c and not b"}), {"", "d", "n", "a and not a", "("});
    }
    const char* condition_text() { return any({literal_text(), "n < 5", "true", "a or n > 0"}); }
    const char* effect_text() {
        return mostly(any({literal_text(), "n += 1", "n -= n, a", "n = 50%"}), {"n *= 2", "a = 1"});
    }
    Condition condition() {
        if (is_wild()) return NamedFactsFixture{"w", "x", "y", "z"}.when("z");
        return random.chance(0.4f) ? when(condition_text()) : Condition();
    }
    Literals some_literals() {
        return mostly(literals(literal_text()), {{{random.next(), random.next()}}, {{1}, {1}}});
    }
    static std::string name(std::size_t i) { return "x" + std::to_string(i); }
};

BehaviourTree wild_raw_tree(WildPlanParts& wild) {
    using Kind = BehaviourNode::Kind;
    std::vector<BehaviourNode> nodes;
    for (std::size_t i = 0; i < wild.size; ++i) {
        nodes.push_back({WildPlanParts::name(i),
                         wild.key<Kind>(wild.random.below(5) / 4),
                         {},
                         wild.condition(),
                         wild.any<std::optional<Ticks>>({{}, wild.ticks()}),
                         wild.ticks(),
                         wild.random.chance(0.2f),
                         wild.random.chance(0.2f)});
        if (i == 0) continue;
        BehaviourNode& parent = nodes[wild.random.below(i / 2 + 1)];
        if (parent.children.empty()) parent.kind = wild.key<Kind>(2 + wild.random.below(3));
        parent.children.push_back(wild.key<BehaviourNodeKey>(i));
    }
    return {wild.schema, nodes};
}

BehaviourTree wild_built_tree(WildPlanParts& wild) {
    TreeBuilder builder(wild.schema);
    int open = 0;
    for (std::size_t i = 0; i < wild.size; ++i) {
        if (i == 0 || wild.random.chance(0.3f)) {
            (builder.*wild.any({&TreeBuilder::selector, &TreeBuilder::sequence,
                                &TreeBuilder::parallel}))("");
            ++open;
        }
        if (!wild.is_wild()) builder.action(WildPlanParts::name(i)).cooldown(wild.ticks());
        if (wild.random.chance(0.3f)) builder.condition(wild.condition_text()).invert();
        if (wild.is_wild() || (open > 1 && wild.random.chance(0.3f))) {
            builder.end().repeat().limit(wild.ticks()).when(wild.condition_text());
            --open;
        }
    }
    for (open += wild.mostly(0, {-1, 1}); open > 0; --open) builder.end();
    return builder.build();
}

HtnSettings wild_htn_settings(WildPlanParts& wild) {
    return {wild.mostly(300U, {0U, 1U}), wild.mostly(wild.any({12U, ~0U}), {0U, 1U})};
}

TaskNetwork wild_raw_network(WildPlanParts& wild) {
    std::vector<HtnTask> tasks(wild.size);
    for (std::size_t i = 0; i < wild.size; ++i) {
        const bool is_compound = i < wild.size / 3;
        HtnTask& task = tasks[i];
        task = {WildPlanParts::name(i),
                wild.key<HtnTask::Kind>(is_compound ? 1 + wild.random.below(2) : 0),
                wild.condition(),
                {},
                {},
                wild.ticks()};
        while (is_compound && task.children.size() < 2 + i % 2)
            task.children.push_back(wild.key<TaskKey>(wild.random.below(wild.size)));
        if (is_compound == wild.is_wild())
            task.effects = {
                wild.some_literals(),
                {{wild.key<NumberKey>(0), wild.key<NumberEffect::Operation>(wild.random.below(3)),
                  wild.real()}}};
    }
    return {wild.schema, tasks, wild_htn_settings(wild)};
}

TaskNetwork wild_built_network(WildPlanParts& wild) {
    HtnBuilder builder(wild.schema);
    for (std::size_t i = 0; i < wild.size; ++i) {
        (builder.*wild.any({&HtnBuilder::selector, &HtnBuilder::sequence}))("t" +
                                                                            std::to_string(i));
        if (wild.random.chance(0.3f)) builder.when(wild.condition_text());
        if (wild.random.chance(wild.wildness * 3))
            builder.task("t" + std::to_string(wild.random.below(wild.size + 1)));
        builder.primitive(WildPlanParts::name(wild.mostly<std::size_t>(i, {0})))
            .effects(wild.effect_text());
        if (i + 1 < wild.size && !wild.is_wild()) builder.task("t" + std::to_string(i + 1));
        if (!wild.is_wild()) builder.end().rest(wild.ticks());
    }
    return builder.build(wild_htn_settings(wild));
}

GoapSettings wild_goap_settings(WildPlanParts& wild) {
    return {wild.ticks(),
            wild.ticks(),
            wild.ticks(),
            wild.mostly<std::size_t>(3, {0}),
            {wild.ticks(), wild.ticks(), wild.real(), wild.mostly(Ticks{1}, {{0}, {-1}})},
            wild.mostly(Ticks{4}, {{0}}),
            wild.mostly(wild.any({2U, ~0U}), {0U})};
}

GoapDomain wild_raw_domain(WildPlanParts& wild) {
    std::vector<PlanAction> actions;
    std::vector<Goal> goals;
    for (std::size_t i = 0; i < wild.size; ++i) {
        actions.push_back({WildPlanParts::name(i), wild.any({{}, wild.some_literals()}),
                           wild.some_literals(), wild.real()});
        goals.push_back({"", wild.mostly(actions.back().effects, {{}, wild.some_literals()}),
                         wild.condition(), wild.ticks()});
    }
    return {wild.schema, actions, goals, wild.some_literals().yes, wild_goap_settings(wild)};
}

GoapDomain wild_built_domain(WildPlanParts& wild) {
    GoapBuilder builder(wild.schema);
    builder.imagined(wild.mostly("c", {"not c", "n"}));
    for (std::size_t i = 0; i < wild.size; ++i) {
        const char* effects = wild.literal_text();
        if (!wild.is_wild()) builder.action(WildPlanParts::name(wild.mostly<std::size_t>(i, {0})));
        if (wild.random.chance(0.6f)) builder.preconditions(wild.literal_text());
        builder.effects(effects).cost(wild.real());
        builder.goal(WildPlanParts::name(i)).wants(effects).when(wild.condition_text());
        builder.rest(wild.ticks());
    }
    return builder.build(wild_goap_settings(wild));
}

// An agent whose actions end at random. It counts each call that is out of order.
struct WildPlanAgent {
    WildPlanParts& wild;
    std::vector<bool> is_started = std::vector<bool>(wild.size);
    int starts = 0;
    int violations = 0;

    void pass(std::size_t action, bool before, bool after) {
        violations += is_started[action] == before ? 0 : 1;
        is_started[action] = after;
    }

    // Binds each of `parts` that is an action.
    template <class Binding = ActionBinding<WildPlanAgent>>
    static std::vector<Binding> bind(const auto& parts, auto is_action) {
        std::vector<Binding> bindings;
        for (const auto& part : parts) {
            if (!is_action(part)) continue;
            const std::size_t i = std::stoul(part.name.substr(1));
            bindings.push_back({part.name,
                                [i](WildPlanAgent& self) {
                                    self.pass(i, true, true);
                                    return static_cast<Status>(self.wild.any({0, 0, 0, 1, 1, 2}));
                                },
                                [i](WildPlanAgent& self) {
                                    self.pass(i, false, true);
                                    ++self.starts;
                                },
                                [i](WildPlanAgent& self) { self.pass(i, true, false); }});
        }
        return bindings;
    }

    // Calls `tick(now)` 100 times while the facts change, and returns the last tick.
    Ticks play(auto tick) {
        wild.wildness = 0.1f;
        const int first = wild.any({0, std::numeric_limits<std::int32_t>::max() - 99});
        for (int i = 0; i < 100; ++i) {
            if (wild.random.chance(0.2f)) wild.board.flags = {wild.random.next()};
            if (wild.random.chance(0.2f)) wild.board.set(wild.number, wild.real());
            tick(Ticks{first + i});
        }
        return {first + 99};
    }
};

// Each of these runs a definition, then stops it, and returns its picture from before the stop.
std::string play_wild(const BehaviourTree& tree, WildPlanAgent& agent, DebugSink debug) {
    const TreeRunner runner(tree, WildPlanAgent::bind(tree.nodes(), [](const BehaviourNode& node) {
                                return node.kind == BehaviourNode::Kind::Action;
                            }));
    TreeRun run;
    const Ticks end =
        agent.play([&](Ticks now) { runner.tick(agent, run, agent.wild.board, now); });
    draw_tree(tree, run, debug, {});
    std::string dot = to_dot(tree, run, end);
    runner.stop(agent, run, agent.wild.board, end);
    return dot;
}

std::string play_wild(const TaskNetwork& network, WildPlanAgent& agent, DebugSink debug) {
    const HtnRunner runner(network, WildPlanAgent::bind(network.tasks(), [](const HtnTask& task) {
                               return task.children.empty();
                           }));
    HtnRun run;
    const Ticks end =
        agent.play([&](Ticks now) { runner.tick(agent, run, agent.wild.board, now); });
    draw_plan(network, run, debug, {});
    std::string dot = to_dot(network) + to_dot(network, run.plan, run.entry);
    runner.stop(agent, run, end);
    return dot;
}

std::string play_wild(const GoapDomain& domain, WildPlanAgent& agent, DebugSink debug) {
    auto bindings = WildPlanAgent::bind<GoapBinding<WildPlanAgent>>(
        domain.actions(), [](const PlanAction&) { return true; });
    for (auto& binding : bindings)
        binding.extra_cost =
            binding.to_go = [](const WildPlanAgent& self) { return self.wild.real(); };
    const GoapRunner runner(domain, bindings);
    PlanRun run;
    Planner planner;
    ReplanTrace trace;
    const Ticks end = agent.play([&](Ticks now) {
        if (agent.wild.is_wild()) run.forced_goal = agent.wild.key<GoalKey>(0);
        runner.tick(agent, run, agent.wild.board, now, planner, &trace);
    });
    alternatives(domain, trace);
    cheapest_plan_with(domain, trace, {});
    draw_plan(domain, run, debug, {});
    std::string dot = to_dot(domain, run);
    runner.stop(agent, run, agent.wild.board, end);
    return dot;
}

template <class Definition>
void check_wild_definitions(Definition (*make)(WildPlanParts&)) {
    std::uint64_t refused = 0;
    std::uint64_t acted = 0;
    for (std::uint64_t seed = 0; seed < wild_plan_seeds; ++seed) {
        CAPTURE(seed);
        WildPlanParts wild(seed);
        std::optional<Definition> definition;
        try {
            definition = make(wild);
        } catch (const std::invalid_argument&) {
            ++refused;
            continue;
        }
        WildPlanAgent agent{wild};
        std::vector<DebugShape> shapes;
        REQUIRE(play_wild(*definition, agent, {shapes, Layers::all()}).starts_with("digraph"));
        REQUIRE(shapes.size() == 1);
        REQUIRE(agent.violations == 0);
        REQUIRE(agent.is_started == std::vector<bool>(wild.size));
        if (agent.starts > 0) ++acted;
    }
    CHECK(refused > wild_plan_seeds / 8);
    CHECK(acted > wild_plan_seeds / 8);
}

}  // namespace

TEST_CASE("a random tree is refused, or runs cleanly") {
    for (const auto make : {wild_raw_tree, wild_built_tree}) check_wild_definitions(make);
}

TEST_CASE("a random task network is refused, or runs cleanly") {
    for (const auto make : {wild_raw_network, wild_built_network}) check_wild_definitions(make);
}

TEST_CASE("a random GOAP domain is refused, or runs cleanly") {
    for (const auto make : {wild_raw_domain, wild_built_domain}) check_wild_definitions(make);
}
