#include "bench/balance.hpp"

#include <fmt/format.h>

#include "bench/sim_runs.hpp"
#include "support/fairness_metrics.hpp"
#include "support/fight_metrics.hpp"

namespace toroids::bench {
namespace {

constexpr int balance_seeds = 100;
// The rows that only compare other pilots and difficulties use fewer seeds.
constexpr int comparison_seeds = 40;

// Returns the percentage of runs that the pilot clears.
int clear_rate(const std::string& level, const std::string& pilot, const std::string& difficulty,
               int seeds = comparison_seeds) {
    const auto runs =
        simulate({level, "--pilot", pilot, "--difficulty", difficulty, "--seconds", "300"}, seeds);
    const auto is_cleared = [](const test::ParsedJson& run) { return run["outcome"] == "cleared"; };
    return 100 * static_cast<int>(std::ranges::count_if(runs, is_cleared)) / seeds;
}

// Plays the level once on each seed with `casual`, and adds its ploys to that seed's run.
test::FightTotals play_with_casual(const std::string& level, std::vector<test::FightTotals>& runs) {
    test::FightTotals level_totals;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        test::FightTotals& run = runs[i];
        run = {.ploys = run.ploys};
        test::measure_level(test::shipped_level(level), {.seed = first_seed + i}, "casual", run);
        level_totals.cleared += run.cleared;
        level_totals.seconds += run.seconds;
        level_totals.empty_seconds += run.empty_seconds;
    }
    return level_totals;
}

bool print_ploys_in_a_run(std::vector<test::FightTotals>& runs) {
    fmt::print("\n| Ploy | Tries in a median run | Share that land a hit |\n|---|---|---|\n");
    bool met = true;
    for (const char* ploy : test::counterable_ploys) {
        std::vector<int> tries;
        test::PloyOutcomes sum;
        for (test::FightTotals& run : runs) {
            tries.push_back(run.ploys[ploy].tries);
            sum = {sum.tries + tries.back(), sum.landed + run.ploys[ploy].landed};
        }
        fmt::print("| `{}` | {} | {:.0f}% |\n", ploy, median(tries), 100 * sum.rate());
        met = met && median(tries) >= 3;
    }
    return met;
}

bool bench_campaign_balance() {
    constexpr int max_step_down = 30;
    fmt::print(
        "\nBalance, on seeds from {}, stopped at 300 s\n\n| Level | casual | Seconds | Empty | "
        "casual, easy | casual, hard | wary | novice | fsm | idle "
        "|\n|---|---|---|---|---|---|---|---|---|---|\n",
        first_seed);
    bool met = true;
    std::vector<test::FightTotals> runs(balance_seeds);
    std::array<int, 3> sum_by_difficulty{};
    int previous = 100;
    const std::vector<std::string> levels = test::campaign_levels();
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const std::string& level = levels[i];
        const bool is_last = i + 1 == levels.size();
        const test::FightTotals casual = play_with_casual(level, runs);
        const int normal = 100 * casual.cleared / balance_seeds;
        const int easy =
            clear_rate(level, "casual", "easy", is_last ? balance_seeds : comparison_seeds);
        const int hard = clear_rate(level, "casual", "hard");
        const int fsm = clear_rate(level, "fsm", "normal");
        const int idle = clear_rate(level, "idle", "normal");
        const double seconds = casual.seconds / balance_seeds;
        const double empty = 100 * casual.empty_seconds / casual.seconds;
        fmt::print("| {} {} | {} | {:.0f} | {:.0f}% | {} | {} | {} | {} | {} | {} |\n", i + 1,
                   test::shipped_level(level)->level.name, normal, seconds, empty, easy, hard,
                   clear_rate(level, "wary", "normal"), clear_rate(level, "novice", "normal"), fsm,
                   idle);
        std::fflush(stdout);
        sum_by_difficulty = {sum_by_difficulty[0] + easy, sum_by_difficulty[1] + normal,
                             sum_by_difficulty[2] + hard};
        met = met && idle <= 5 && fsm > 0 && seconds >= 60 && seconds <= 240 &&
              std::exchange(previous, normal) - normal <= max_step_down &&
              (i == 0 ? normal >= 95 : empty <= 10) &&
              (!is_last || (normal >= 20 && normal <= 50 && easy >= 60));
    }
    return print_ploys_in_a_run(runs) && met &&
           std::ranges::is_sorted(sum_by_difficulty, std::greater());
}

void print_endless_table() {
    fmt::print("\n| endless, stopped at 1,800 s | Median seconds | Median wave |\n|---|---|---|\n");
    for (const char* pilot : {"idle", "casual", "novice", "fsm"}) {
        std::vector<int> seconds;
        std::vector<int> waves;
        for (const test::ParsedJson& run :
             simulate({"endless", "--pilot", pilot, "--seconds", "1800"}, comparison_seeds)) {
            seconds.push_back(run["ticks"].get<int>() / ticks_per_second);
            waves.push_back(run["wave"].get<int>());
        }
        fmt::print("| {} | {} | {} |\n", pilot, median(seconds), median(waves));
    }
}

bool bench_fairness() {
    constexpr std::uint64_t runs = 10;
    test::FairnessMetrics sum;
    for (const std::string& level : test::campaign_levels()) {
        for (std::uint64_t seed = first_seed; seed < first_seed + runs; ++seed)
            test::measure_fairness(test::shipped_level(level),
                                   {.seed = seed, .difficulty = Difficulty::Hard}, "novice", sum);
    }
    fmt::print(
        "\n| novice, on hard, {} seeds of each level | Seconds | Hits a minute | Deaths a minute "
        "|\n|---|---|---|---|\n",
        runs);
    for (const auto& [name, harm] : {std::pair("The second after a spawn shield", sum.after_shield),
                                     std::pair("All other play", sum.other_times)})
        fmt::print("| {} | {:.0f} | {:.2f} | {:.2f} |\n", name, to_seconds(harm.time),
                   harm.per_minute(harm.hits), harm.per_minute(harm.deaths));
    fmt::print("\nHits from an enemy that had not shown its mark and a wind-up: {}\n",
               sum.unwarned_hits);
    return sum.unwarned_hits == 0 && sum.after_shield.per_minute(sum.after_shield.deaths) <=
                                         sum.other_times.per_minute(sum.other_times.deaths);
}

}  // namespace

bool bench_balance() {
    const bool is_balanced = bench_campaign_balance();
    print_endless_table();
    return bench_fairness() && is_balanced;
}

}  // namespace toroids::bench
