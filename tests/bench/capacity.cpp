// Measures whether levels that exceed the arena's capacity still run in real time.
#include <fmt/format.h>

#include <chrono>

#include "bench/benchmarks.hpp"
#include "support/crowded_levels.hpp"
#include "support/test_match.hpp"

namespace toroids::bench {

bool bench_capacity() {
    constexpr int seconds_played = 30;
    fmt::print(
        "\nTime taken as a share of real time, over {} s of play\n\n"
        "| Level | Pilot | Mean | Worst second |\n|---|---|---|---|\n",
        seconds_played);
    double worst_of_all = 0;
    for (const auto& [name, toml] : test::crowded_levels()) {
        const auto level = test::level_from(toml);
        for (const char* pilot : {"idle", "ace"}) {
            Match match = test::TestMatch(level, {.seed = 5000}, pilot).match;
            TickReport report;
            double total = 0;
            double worst = 0;
            for (int second = 0; second < seconds_played && worst < 5; ++second) {
                const auto start = std::chrono::steady_clock::now();
                for (int i = 0; i < ticks_per_second; ++i) {
                    report.clear();
                    tick(match, {}, report);
                }
                const std::chrono::duration<double> taken =
                    std::chrono::steady_clock::now() - start;
                total += taken.count();
                worst = std::max(worst, taken.count());
            }
            fmt::print("| {} | {} | {:.2f} | {:.2f} |\n", name, pilot, total / seconds_played,
                       worst);
            std::fflush(stdout);
            worst_of_all = std::max(worst_of_all, worst);
        }
    }
    return worst_of_all < 1;
}

}  // namespace toroids::bench
