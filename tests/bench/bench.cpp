// The entry point of `./run bench [PART]`, and the squad benchmarks. docs/performance.md gives the
// method and the figures. The program exits with 1 if a target is missed.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <ranges>

#include "bench/balance.hpp"
#include "bench/benchmarks.hpp"
#include "bench/expedition.hpp"
#include "bench/history.hpp"
#include "bench/planning.hpp"
#include "bench/rules.hpp"
#include "bench/sim_runs.hpp"
#include "bench/tactics.hpp"
#include "support/formation_metrics.hpp"

namespace {

using namespace toroids;
using bench::percentile;

// These seeds differ from the tests' seeds.
constexpr std::uint64_t first_squad_seed = 5000;
constexpr std::uint64_t squad_seeds = 100;

template <class Measure>
auto over_seeds(Measure measure) {
    std::vector<decltype(measure(first_squad_seed))> results;
    results.reserve(squad_seeds);
    for (std::uint64_t i = 0; i < squad_seeds; ++i)
        results.push_back(measure(first_squad_seed + i));
    return results;
}

bool bench_gates() {
    fmt::print(
        "\n| Trial | All through | Median seconds | Formed within 5 s | Slowest to form "
        "|\n|---|---|---|---|---|\n");
    bool met = true;
    for (const std::string name : {"fall-in", "slide", "wait", "head-on"}) {
        std::vector<double> through;
        std::vector<double> reformed;
        for (const auto& metrics : over_seeds([&](auto seed) {
                 return test::measure_gate_passage(test::shipped_level("trials/gate-" + name),
                                                   seed);
             })) {
            if (metrics.passed_at) through.push_back(*metrics.passed_at);
            reformed.push_back(metrics.seconds_to_reform.value_or(INFINITY));
        }
        const auto in_time =
            std::ranges::count_if(reformed, [](double seconds) { return seconds <= 5; });
        fmt::print("| gate-{} | {} | {:.1f} | {} | {:.1f} |\n", name, through.size(),
                   through.empty() ? 0 : percentile(through, 50), in_time,
                   std::ranges::max(reformed));
        met = met && in_time >= 98;
    }
    return met;
}

bool bench_rock_field() {
    fmt::print(
        "\n| Movement | Ships lost a minute | Hits a ship | Time in place |\n|---|---|---|---|\n");
    bool met = true;
    for (const auto movement : {ai::Movement::Leader, ai::Movement::Anchor, ai::Movement::Body}) {
        test::RockFieldMetrics sum;
        for (const auto& run :
             over_seeds([&](auto seed) { return test::measure_rock_field(seed, movement); }))
            sum = {sum.ships + run.ships, sum.lost + run.lost, sum.hits + run.hits,
                   sum.in_slot_fraction + run.in_slot_fraction / squad_seeds};
        fmt::print("| {} | {:.1f}% | {:.2f} | {:.0f}% |\n", movement_names.at(index_of(movement)),
                   100.0 * sum.lost / sum.ships, 1.0 * sum.hits / sum.ships,
                   100 * sum.in_slot_fraction);
        met = met && sum.lost * 20 < sum.ships;
    }
    return met;
}

bool bench_squads() {
    fmt::print("\nSquads, seeds {} to {}\n\n", first_squad_seed,
               first_squad_seed + squad_seeds - 1);
    const auto laps = over_seeds(test::measure_formation_lap);
    fmt::print("Wedge: mean slot error at worst {:.1f}; most swaps {}\n",
               std::ranges::max(laps, {}, &test::FormationLapMetrics::mean_error).mean_error,
               std::ranges::max(laps, {}, &test::FormationLapMetrics::slot_swaps).slot_swaps);
    const float alone = test::seconds_to_cross_crowd(first_squad_seed, test::CrowdBehaviour::None);
    const float slowest = std::ranges::max(over_seeds([](auto seed) {
        return test::seconds_to_cross_crowd(seed, test::CrowdBehaviour::GivesWay);
    }));
    fmt::print(
        "Dreadnought: {:.1f} s alone; at worst {:.2f} times that through the crowd; {:.2f} with "
        "its call silenced\n",
        alone, slowest / alone,
        test::seconds_to_cross_crowd(first_squad_seed, test::CrowdBehaviour::DoesNotGiveWay) /
            alone);
    const bool gates_met = bench_gates();
    return bench_rock_field() && gates_met && slowest <= 1.2f * alone;
}

}  // namespace

int main(int argc, char** argv) try {
    const auto planner = [] {
        const bool met = bench::bench_planner();
        bench::bench_game_domains();
        return met;
    };
    using NamedBenchmark = std::pair<std::string_view, bool (*)()>;
    const auto parts = std::to_array<NamedBenchmark>({{"start", bench::bench_start},
                                                      {"frames", bench::bench_frames},
                                                      {"ace", bench::bench_ace},
                                                      {"armada", bench::bench_armada},
                                                      {"crowds", bench::bench_crowds},
                                                      {"flocking", bench::bench_flocking},
                                                      {"capacity", bench::bench_capacity},
                                                      {"squads", bench_squads},
                                                      {"navigation", bench::bench_navigation},
                                                      {"planner", planner},
                                                      {"rules", bench::bench_rules},
                                                      {"radio", bench::bench_radio},
                                                      {"minds", bench::bench_minds},
                                                      {"fights", bench::bench_fights},
                                                      {"duels", bench::bench_duels},
                                                      {"starter", bench::bench_starter},
                                                      {"history", bench::bench_history},
                                                      {"loading", bench::bench_loading},
                                                      {"soak", bench::bench_soak},
                                                      {"balance", bench::bench_balance},
                                                      {"expedition", bench::bench_expedition_runs},
                                                      {"upgrades", bench::bench_upgrades},
                                                      {"sectors", bench::bench_sectors},
                                                      {"commander", bench::bench_commander}});
    const std::string_view only = argc > 1 ? argv[1] : "";
    if (!only.empty() && std::ranges::count(parts, only, &NamedBenchmark::first) == 0) {
        fmt::print(stderr, "usage: ./run bench [{}]\n", fmt::join(std::views::keys(parts), "|"));
        return 2;
    }
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    bool met = true;
    for (const auto& [name, run] : parts) {
        if (only.empty() || only == name) met = run() && met;
    }
    if (!met) fmt::print("\nA target was missed.\n");
    return met ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 1;
}
