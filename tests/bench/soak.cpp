// The soak test: ten game-hours over every level and driver, and the memory of one very long game.
#include "support/soak.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/benchmarks.hpp"
#include "bench/sim_runs.hpp"

namespace toroids::bench {
namespace {

constexpr double target_hours = 10;
constexpr float seconds_per_run = 120;

struct SoakTotals {
    double hours = 0;
    int runs = 0;
    int faults = 0;
    float longest_stall = 0;

    void add(const test::SoakResult& run) {
        hours += static_cast<double>(run.seconds) / 3600;
        ++runs;
        longest_stall = std::max(longest_stall, run.longest_stall);
        if (run.fault.empty()) return;
        ++faults;
        fmt::print("{}\n", run.fault);
    }
};

// Returns the heap's megabytes after 5 and 20 minutes. An armada's losses are replaced, so once the
// battle has settled its memory has no reason to grow.
std::pair<double, double> memory_of_a_long_battle() {
    GameContent content = *test::shipped_level("trials/armada-small");
    content.level.time_limit = to_ticks(3600);
    Match match =
        test::TestMatch(std::make_shared<const GameContent>(content), {.seed = first_seed}).match;
    TickReport report;
    const auto after_minutes = [&](float minutes) {
        while (match.world.now < to_ticks(60 * minutes)) {
            report.clear();
            tick(match, {}, report);
        }
        return megabytes_in_use();
    };
    const double early = after_minutes(5);
    return {early, after_minutes(20)};
}

}  // namespace

bool bench_soak() {
    fmt::print("\nSoak, on seeds from {}\n", first_seed);
    SoakTotals totals;
    std::uint64_t seed = first_seed;
    totals.add(test::soak(test::shipped_level("trials/armada"), "idle", seed++, 30));
    std::vector<double> heap;  // The megabytes in use after each round of the levels.
    while (totals.hours < target_hours || heap.size() < 2) {
        for (const auto& file : test::shipped_levels()) {
            const auto level = test::shipped_level(file);
            const bool is_endless = !level->level.objective.can_be_won();
            for (const std::string& driver : test::soak_drivers) {
                totals.add(test::soak(level, driver, seed++,
                                      is_endless ? 10 * seconds_per_run : seconds_per_run));
                if (!level->level.player) break;
            }
        }
        heap.push_back(megabytes_in_use());
    }
    const auto [early, late] = memory_of_a_long_battle();
    fmt::print(
        "\n| Measure | Result |\n|---|---|\n| Game-hours; runs | {:.1f}; {} |\n| Faults | {} |\n| "
        "Longest stall, s | {:.1f} |\n"
        "| Heap after each round of the levels, MB | {:.2f} |\n| Heap after 5 and 20 minutes of "
        "armada-small, MB | {:.2f}, {:.2f} |\n",
        totals.hours, totals.runs, totals.faults, totals.longest_stall, fmt::join(heap, ", "),
        early, late);
    return totals.faults == 0 && heap.back() < heap.front() + 0.1 && late < early + 2;
}

}  // namespace toroids::bench
