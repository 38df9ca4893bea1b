#include "bench/planning.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "ai/planning_problems.hpp"
#include "bench/planning_baseline.hpp"
#include "support/allocations.hpp"

namespace toroids::bench {
namespace {

using ai::testing::SolvedPlanningProblem;
using Clock = std::chrono::steady_clock;
using Microseconds = std::chrono::duration<double, std::micro>;

constexpr double ratio_target = 30;
constexpr double cost_tolerance = 1e-9;
constexpr int timing_rounds = 25;
// A batch must be long enough that the cost of reading the clock is negligible.
constexpr Microseconds min_batch_time{200};

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

template <class Search>
double microseconds_per_plan(Search& search, const ai::PlanProblem& problem) {
    for (int plans = 1;; plans *= 2) {
        const auto start = Clock::now();
        for (int i = 0; i < plans; ++i) search.plan(problem);
        const Microseconds taken = Clock::now() - start;
        if (taken >= min_batch_time) return taken.count() / plans;
    }
}

// One planner and its figures for each problem. A time is the best of the rounds, because noise
// only ever adds.
template <class Search>
struct TimedPlanner {
    Search search;
    std::vector<double> times;
    std::vector<double> expanded;

    ai::PlanResult add_problem(const ai::PlanProblem& problem) {
        const ai::PlanResult result = search.plan(problem);
        times.push_back(std::numeric_limits<double>::infinity());
        expanded.push_back(result.expanded);
        return result;
    }
    void time(std::size_t index, const ai::PlanProblem& problem) {
        times[index] = std::min(times[index], microseconds_per_plan(search, problem));
    }
};

bool results_agree(const ai::PlanResult& a, const ai::PlanResult& b) {
    if (a.status == ai::PlanStatus::BudgetExhausted || b.status == ai::PlanStatus::BudgetExhausted)
        return true;
    return a.status == b.status && std::abs(a.cost - b.cost) <= cost_tolerance;
}

template <class Search>
bool solves_all(Search& search, std::span<const SolvedPlanningProblem> stored) {
    return std::ranges::all_of(stored, [&](const SolvedPlanningProblem& solved) {
        const ai::PlanResult result = search.plan(solved.problem());
        return result.status == ai::PlanStatus::Found && result.cost == solved.optimal &&
               ai::is_valid(solved.actions, solved.start, result.steps, solved.goal);
    });
}

}  // namespace

double planner_row(std::string_view label, std::span<const ai::PlanProblem> problems) {
    TimedPlanner<ai::Planner> pruned;
    TimedPlanner<BaselinePlanner> plain;
    for (const ai::PlanProblem& problem : problems) {
        if (!results_agree(pruned.add_problem(problem), plain.add_problem(problem)))
            throw std::runtime_error(fmt::format("the two searches disagree on {}", label));
    }
    for (int round = 0; round < timing_rounds; ++round) {
        for (std::size_t i = 0; i < problems.size(); ++i) {
            pruned.time(i, problems[i]);
            plain.time(i, problems[i]);
        }
    }
    const double ratio = median(plain.times) / median(pruned.times);
    fmt::print("| {} | {:.2f} | {:.2f} | {:.1f} | {:.0f} | {:.0f} |\n", label, median(pruned.times),
               median(plain.times), ratio, median(pruned.expanded), median(plain.expanded));
    return ratio;
}

bool bench_planner() {
    const std::vector<SolvedPlanningProblem> stored = ai::testing::read_planning_problems();
    ai::Planner planner;
    BaselinePlanner plain;
    const std::size_t at_first = test::allocation_count();
    if (!solves_all(planner, stored)) throw std::runtime_error("the planner missed a best plan");
    const std::size_t cold = test::allocation_count() - at_first;
    for (const SolvedPlanningProblem& solved : stored) planner.plan(solved.problem());
    const std::size_t warm = test::allocation_count() - at_first - cold;
    if (!solves_all(plain, stored)) throw std::runtime_error("the plain A* missed a best plan");

    fmt::print(
        "\nPlanner's heap allocations over {} problems: {} cold, {} warm (target: 0 warm)\n"
        "\nMedian time for a plan, in microseconds (target: a ratio of {} on 48/40)\n\n"
        "| Facts/actions | Planner | Plain A* | Ratio | States, planner | States, plain A* |\n"
        "|---|---|---|---|---|---|\n",
        stored.size(), cold, warm, ratio_target);
    std::map<std::pair<std::size_t, std::size_t>, std::vector<ai::PlanProblem>> by_size;
    for (const SolvedPlanningProblem& solved : stored)
        by_size[{solved.facts, solved.actions.size()}].push_back(solved.problem());
    double ratio_on_largest = 0;
    for (const auto& [size, problems] : by_size)
        ratio_on_largest = planner_row(fmt::format("{}/{}", size.first, size.second), problems);
    return ratio_on_largest >= ratio_target && warm == 0;
}

}  // namespace toroids::bench
