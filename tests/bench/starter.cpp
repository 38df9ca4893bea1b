// Times the Python starter in `sim`. docs/performance.md has the figures.
#include <fmt/format.h>
#include <sys/resource.h>

#include <chrono>
#include <stdexcept>
#include <string>

#include "bench/benchmarks.hpp"
#include "bench/sim_runs.hpp"

namespace toroids::bench {
namespace {

// Counts every process that has been waited for, and those that they waited for.
double processor_seconds_of_children() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

}  // namespace

bool bench_starter() {
    constexpr int seeds = 10;
    constexpr double target = 50;
    fmt::print(
        "\nThe Python starter, {} seeds from {}\n\n| Level | Cleared | Times real time | By "
        "processor time |\n|---|---|---|---|\n",
        seeds, first_seed);
    bool met = true;
    for (const char* level : {"campaign/01", "campaign/12", "endless", "trials/marksman"}) {
        const auto start = std::chrono::steady_clock::now();
        const double processor_start = processor_seconds_of_children();
        test::ChildProcess sim({test::program_path(), "sim", level, "--seed",
                                std::to_string(first_seed), "--runs", std::to_string(seeds),
                                "--pilot",
                                "exec:'" TOROIDS_PYTHON "' '" TOROIDS_PILOTS "/starter.py'"});
        if (sim.wait() != 0) throw std::runtime_error(sim.err());
        const double wall =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        const double processor = processor_seconds_of_children() - processor_start;
        double played = 0;
        int cleared = 0;
        for (const test::ParsedJson& result : test::json_lines(sim.out())) {
            played += result["ticks"].get<double>() / 60;
            cleared += result["outcome"] == "cleared" ? 1 : 0;
        }
        fmt::print("| `{}` | {} | {:.0f} | {:.0f} |\n", level, cleared, played / wall,
                   played / processor);
        met = met && played / wall >= target;
    }
    return met;
}

}  // namespace toroids::bench
