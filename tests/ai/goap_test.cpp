// Tests of the GOAP planner, against stored optimal costs, Dijkstra's algorithm and classic
// puzzles.
#include <set>

#include "ai/planning_helpers.hpp"
#include "ai/planning_problems.hpp"
#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/planning/goap.hpp"

using namespace toroids::ai;
using namespace toroids::ai::testing;

namespace {

// The oracles work on raw 64-bit words, so that they share no logic with Literals.
using WorldStateBits = std::pair<std::uint64_t, std::uint64_t>;

bool satisfies(WorldStateBits state, const Literals& literals) {
    return (state.first & literals.yes.low) == literals.yes.low &&
           (state.second & literals.yes.high) == literals.yes.high &&
           (state.first & literals.no.low) == 0 && (state.second & literals.no.high) == 0;
}

WorldStateBits apply_effects(WorldStateBits state, const Literals& effect) {
    return {(state.first | effect.yes.low) & ~effect.no.low,
            (state.second | effect.yes.high) & ~effect.no.high};
}

Cost action_cost(const PlanProblem& problem, std::size_t action) {
    return problem.costs.empty() ? problem.actions[action].cost : problem.costs[action];
}

// The total cost of the steps, or `ruled_out` if they are not a valid plan.
Cost simulated_cost(const PlanProblem& problem, std::span<const ActionKey> steps) {
    WorldStateBits state{problem.start.low, problem.start.high};
    Cost cost = 0;
    for (const ActionKey step : steps) {
        const auto i = static_cast<std::size_t>(step);
        if (!satisfies(state, problem.actions[i].preconditions)) return ruled_out;
        state = apply_effects(state, problem.actions[i].effects);
        cost += action_cost(problem, i);
    }
    if (!satisfies(state, problem.goal)) return ruled_out;
    return cost;
}

Cost dijkstra(const PlanProblem& problem) {
    std::set<std::pair<Cost, WorldStateBits>> open{{0, {problem.start.low, problem.start.high}}};
    std::set<WorldStateBits> closed;
    while (!open.empty()) {
        const auto [cost, state] = *open.begin();
        open.erase(open.begin());
        if (satisfies(state, problem.goal)) return cost;
        if (!closed.insert(state).second) continue;
        for (std::size_t i = 0; i < problem.actions.size(); ++i) {
            if (action_cost(problem, i) == ruled_out ||
                !satisfies(state, problem.actions[i].preconditions))
                continue;
            const WorldStateBits next = apply_effects(state, problem.actions[i].effects);
            if (!closed.contains(next)) open.emplace(cost + action_cost(problem, i), next);
        }
    }
    return ruled_out;
}

// A domain of a few facts, scattered over all 128. Some are 64 apart, because the planner folds
// such facts onto one bit.
struct RandomGoapDomain {
    Random random;
    std::vector<FlagKey> keys;
    std::vector<PlanAction> actions;
    std::vector<Cost> costs;
    FactSet start;
    Literals goal;

    explicit RandomGoapDomain(std::uint64_t seed) : random{seed}, keys(4 + random.below(8)) {
        for (FlagKey& key : keys) key = flag(9 * random.below(8) + 64 * random.below(2));
        actions.resize(3 + random.below(22));
        for (PlanAction& action : actions)
            action = {"", literals(random.below(3)), literals(1 + random.below(3)), cost()};
        if (random.chance(0.5f)) {
            costs.resize(actions.size());
            for (Cost& each : costs) each = cost();
        }
        start = literals(3).yes;
        goal = literals(1 + random.below(5));
    }

    Literals literals(std::size_t max_count) {
        Literals made;
        for (std::size_t i = 0; i < max_count; ++i) {
            const FlagKey key = keys[random.below(keys.size())];
            const bool value = random.chance(0.7f);
            made.yes.set(key, value);
            made.no.set(key, !value);
        }
        return made;
    }

    Cost cost() {
        switch (random.below(10)) {
            case 0: return 0;
            case 1: return ruled_out;
            case 2:
            case 3: return 1;
            default: return random.between(0, 5) / 3.0;
        }
    }

    PlanProblem problem() const { return {actions, start, goal, costs}; }
};

// Actions that each lead from fact n to fact n + 1.
std::vector<PlanAction> chain(std::size_t length) {
    std::vector<PlanAction> actions(length);
    for (std::size_t i = 0; i < length; ++i)
        actions[i] = {"", {facts_at({i})}, {facts_at({i + 1}), facts_at({i})}};
    return actions;
}

void check_best_plan(const PlanProblem& problem, std::size_t length) {
    Planner planner;
    const PlanResult result = planner.plan(problem);
    REQUIRE(result.status == PlanStatus::Found);
    CHECK(result.steps.size() == length);
    CHECK(simulated_cost(problem, result.steps) == static_cast<Cost>(length));
}

}  // namespace

TEST_CASE("every stored problem gets a valid plan of the known least cost") {
    const std::vector<SolvedPlanningProblem> stored = read_planning_problems();
    REQUIRE(stored.size() == 240);
    Planner planner;
    for (const SolvedPlanningProblem& solved : stored) {
        CAPTURE(&solved - stored.data());
        const PlanResult result = planner.plan(solved.problem());
        REQUIRE(result.status == PlanStatus::Found);
        REQUIRE(result.cost == solved.optimal);
        REQUIRE(simulated_cost(solved.problem(), result.steps) == solved.optimal);
        REQUIRE(is_valid(solved.actions, solved.start, result.steps, solved.goal));
    }
}

TEST_CASE("the planner agrees with Dijkstra's algorithm on random domains") {
    Planner planner;
    int unsolvable = 0;
    int long_plans = 0;
    for (std::uint64_t seed = 0; seed < 20000; ++seed) {
        CAPTURE(seed);
        const RandomGoapDomain domain(seed);
        const Cost min_cost = dijkstra(domain.problem());
        const PlanResult result = planner.plan(domain.problem());
        if (min_cost == ruled_out) {
            ++unsolvable;
            REQUIRE(result.status == PlanStatus::NoPlan);
            REQUIRE(result.steps.empty());
            continue;
        }
        if (result.steps.size() >= 3) ++long_plans;
        REQUIRE(result.status == PlanStatus::Found);
        REQUIRE(result.cost == about(min_cost, 1e-9));
        REQUIRE(simulated_cost(domain.problem(), result.steps) == about(min_cost, 1e-9));
    }
    CHECK(unsolvable > 4000);
    CHECK(long_plans > 1000);
}

TEST_CASE("too small a budget is never mistaken for there being no plan") {
    Planner planner;
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        CAPTURE(seed);
        const RandomGoapDomain domain(seed);
        PlanProblem problem = domain.problem();
        const PlanResult full = planner.plan(problem);
        problem.budget = full.expanded;
        REQUIRE(planner.plan(problem).status == full.status);
        if (full.expanded == 0) continue;
        --problem.budget;
        const PlanResult cut = planner.plan(problem);
        REQUIRE(cut.status == PlanStatus::BudgetExhausted);
        REQUIRE(cut.expanded == problem.budget);
        REQUIRE(cut.steps.empty());
    }
}

TEST_CASE("a goal that is already met needs no steps and no budget") {
    const auto actions = chain(3);
    check_best_plan({actions, facts_at({2}), {facts_at({2}), facts_at({0})}, {}, 0}, 0);
    check_best_plan({}, 0);
}

TEST_CASE("with no plan, the planner names the facts that no action achieves") {
    const NamedFactsFixture facts{"key", "open", "inside", "music"};
    const std::vector<PlanAction> actions{
        {"unlock", facts.literals("key"), facts.literals("open")},
        {"enter", facts.literals("open"), facts.literals("inside")},
        {"dance", facts.literals("music"), facts.literals("not key")}};
    Planner planner;
    const PlanResult result = planner.plan({actions, {}, facts.literals("inside")});
    CHECK(result.status == PlanStatus::NoPlan);
    CHECK(describe(result.lacking, facts.schema) == "key");
}

TEST_CASE("a plan with a step out of order, or that stops short, is not valid") {
    const auto actions = chain(2);
    const auto valid = [&](const std::vector<ActionKey>& steps) {
        return is_valid(actions, facts_at({0}), steps, {facts_at({2})});
    };
    CHECK(valid({ActionKey{0}, ActionKey{1}}));
    CHECK_FALSE(valid({ActionKey{1}, ActionKey{0}}));
    CHECK_FALSE(valid({ActionKey{0}}));
}

TEST_CASE("a domain may use all 128 facts and any number of actions") {
    std::vector<PlanAction> actions = chain(127);
    for (PlanAction& action : actions) action.cost = 2;
    actions.resize(70000, {"", {facts_at({127})}, {facts_at({0})}});
    for (const PlanAction& action : chain(127)) actions.push_back(action);
    check_best_plan({actions, facts_at({0}), {facts_at({127})}}, 127);
}

TEST_CASE("a search is safe with too few costs, and with costs that are negative or NaN") {
    std::vector<PlanAction> actions = chain(3);
    actions.push_back({"", {facts_at({0})}, {facts_at({3})}, 9});
    Planner planner;
    const auto cost_with = [&](const std::vector<Cost>& costs) {
        return planner.plan({actions, facts_at({0}), {facts_at({3})}, costs}).cost;
    };
    CHECK(cost_with({5}) == 7);
    CHECK(cost_with({-5}) == 2);
    CHECK(cost_with({std::numeric_limits<Cost>::quiet_NaN()}) == 9);
}

TEST_CASE("the towers of Hanoi with four discs take 15 moves") {
    // Things 0 to 3 are the discs, smallest first, and 4 to 6 are the pegs.
    const auto clear = [](std::size_t thing) { return thing; };
    const auto on = [](std::size_t disc, std::size_t thing) { return 7 + 7 * disc + thing; };
    std::vector<PlanAction> actions;
    for (std::size_t disc = 0; disc < 4; ++disc) {
        for (std::size_t from = disc + 1; from < 7; ++from) {
            for (std::size_t to = disc + 1; to < 7; ++to) {
                if (from == to) continue;
                actions.push_back({"",
                                   {facts_at({clear(disc), on(disc, from), clear(to)})},
                                   {facts_at({on(disc, to), clear(from)}),
                                    facts_at({on(disc, from), clear(to)})}});
            }
        }
    }
    const FactSet tower = facts_at({on(0, 1), on(1, 2), on(2, 3)});
    check_best_plan({actions,
                     tower | facts_at({on(3, 4), clear(0), clear(5), clear(6)}),
                     {tower | facts_at({on(3, 6)})}},
                    15);
}

TEST_CASE("a robot with two hands moves six balls to the next room in 17 steps") {
    // Facts 0 and 1 are the robot's room.
    const auto empty = [](std::size_t hand) { return 2 + hand; };
    const auto lies = [](std::size_t ball, std::size_t room) { return 4 + 4 * ball + room; };
    const auto held = [](std::size_t ball, std::size_t hand) { return 6 + 4 * ball + hand; };
    std::vector<PlanAction> actions{{"go", {facts_at({0})}, {facts_at({1}), facts_at({0})}},
                                    {"return", {facts_at({1})}, {facts_at({0}), facts_at({1})}}};
    FactSet start = facts_at({0, empty(0), empty(1)});
    Literals goal;
    for (std::size_t ball = 0; ball < 6; ++ball) {
        start.set(flag(lies(ball, 0)), true);
        goal.yes.set(flag(lies(ball, 1)), true);
        for (const std::size_t room : {0U, 1U}) {
            for (const std::size_t hand : {0U, 1U}) {
                const FactSet down = facts_at({lies(ball, room), empty(hand)});
                const FactSet up = facts_at({held(ball, hand)});
                actions.push_back({"pick", {down | facts_at({room})}, {up, down}});
                actions.push_back({"drop", {up | facts_at({room})}, {down, up}});
            }
        }
    }
    check_best_plan({actions, start, goal}, 17);
}
