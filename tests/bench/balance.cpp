#include "bench/balance.hpp"

#include <fmt/format.h>

#include "bench/sim_runs.hpp"
#include "support/fairness_metrics.hpp"

namespace toroids::bench {
namespace {

constexpr int balance_seeds = 50;
constexpr std::size_t levels_per_act = 4;

struct BalanceResults {
    int cleared = 0;
    int timed_out = 0;
    double deaths = 0;  // The mean per run.
    // The median of the cleared runs, or of all runs if none was cleared.
    double seconds = 0;
    int wave = 0;  // The median wave reached.
};

BalanceResults run_balance_seeds(const std::string& level, const std::string& pilot,
                                 const std::string& difficulty, int max_seconds = 300) {
    BalanceResults results;
    std::vector<double> all;
    std::vector<double> won;
    std::vector<int> waves;
    for (const test::ParsedJson& run :
         simulate({level, "--pilot", pilot, "--difficulty", difficulty, "--seconds",
                   std::to_string(max_seconds)},
                  balance_seeds)) {
        all.push_back(run["ticks"].get<double>() / ticks_per_second);
        waves.push_back(run["wave"].get<int>());
        if (run["outcome"] == "cleared") won.push_back(all.back());
        results.timed_out += run["outcome"] == "timeout" ? 1 : 0;
        results.deaths += run["deaths"].get<double>() / balance_seeds;
    }
    results.cleared = static_cast<int>(won.size());
    results.seconds = median(won.empty() ? all : won);
    results.wave = median(waves);
    return results;
}

int percent_of_runs(int count, std::size_t levels = 1) {
    return 100 * count / (balance_seeds * static_cast<int>(levels));
}

bool bench_campaign_balance() {
    fmt::print(
        "\nBalance, on {} seeds from {}, stopped at 300 s. Clears are in per cent, on normal "
        "unless "
        "stated.\n\n| Level | idle | novice | fsm | novice, easy | novice, hard | novice's deaths "
        "| "
        "Seconds, novice | Seconds, fsm | Out of time, novice "
        "|\n|---|---|---|---|---|---|---|---|---|---|\n",
        balance_seeds, first_seed);
    bool met = true;
    std::vector<std::array<int, 3>> acts;  // The novice's clears in each act, by difficulty.
    const std::vector<std::string> levels = test::campaign_levels();
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const BalanceResults idle = run_balance_seeds(levels[i], "idle", "normal");
        const BalanceResults novice = run_balance_seeds(levels[i], "novice", "normal");
        const BalanceResults fsm = run_balance_seeds(levels[i], "fsm", "normal");
        const BalanceResults easy = run_balance_seeds(levels[i], "novice", "easy");
        const BalanceResults hard = run_balance_seeds(levels[i], "novice", "hard");
        fmt::print("| {} {} | {} | {} | {} | {} | {} | {:.1f} | {:.0f} | {:.0f} | {} |\n", i + 1,
                   test::shipped_level(levels[i])->level.name, percent_of_runs(idle.cleared),
                   percent_of_runs(novice.cleared), percent_of_runs(fsm.cleared),
                   percent_of_runs(easy.cleared), percent_of_runs(hard.cleared), novice.deaths,
                   novice.seconds, fsm.seconds, percent_of_runs(novice.timed_out));
        std::fflush(stdout);
        if (i % levels_per_act == 0) acts.emplace_back();
        acts.back() = {acts.back()[0] + easy.cleared, acts.back()[1] + novice.cleared,
                       acts.back()[2] + hard.cleared};
        met = met && percent_of_runs(idle.cleared) <= 5 && fsm.cleared > 0 && fsm.seconds >= 60 &&
              std::max(fsm.seconds, novice.seconds) <= 240 &&
              (i > 0 || percent_of_runs(novice.cleared) >= 90) &&
              (i + 1 < levels.size() || percent_of_runs(novice.cleared) <= 35);
    }

    fmt::print("\n| novice's clears | easy | normal | hard |\n|---|---|---|---|\n");
    std::array<int, 3> all{};
    for (std::size_t act = 0; act < acts.size(); ++act) {
        const auto [easy, normal, hard] = acts[act];
        fmt::print("| Act {} | {} | {} | {} |\n", act + 1, percent_of_runs(easy, levels_per_act),
                   percent_of_runs(normal, levels_per_act), percent_of_runs(hard, levels_per_act));
        all = {all[0] + easy, all[1] + normal, all[2] + hard};
        met = met && (act == 0 || normal < acts[act - 1][1]);
    }
    return met && all[0] > all[1] && all[1] > all[2];
}

void print_endless_table() {
    fmt::print("\n| endless, stopped at 1,800 s | Median seconds | Median wave |\n|---|---|---|\n");
    for (const char* pilot : {"idle", "novice", "fsm"}) {
        const BalanceResults results = run_balance_seeds("endless", pilot, "normal", 1800);
        fmt::print("| {} | {:.0f} | {} |\n", pilot, results.seconds, results.wave);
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
