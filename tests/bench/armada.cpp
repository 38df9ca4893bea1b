// Measures the cost of a tick with 2,000 ships, and with a tenth as many.
#include <fmt/format.h>

#include <thread>

#include "bench/benchmarks.hpp"
#include "bench/sim_runs.hpp"
#include "support/allocations.hpp"
#include "support/test_match.hpp"

namespace toroids::bench {
namespace {

constexpr int battle_seconds = 60;
constexpr std::uint64_t battles = 5;

struct ArmadaTickTimes {
    double mean = 0;  // In milliseconds, as is p99.
    double p99 = 0;
    double megabytes = 0;
};

// Runs the real program, one process at a time, and returns its timings and peak memory.
ArmadaTickTimes measure_tick_cost(const std::string& level, std::uint64_t seed) {
    test::ChildProcess game({test::program_path(), "sim", level, "--seed", std::to_string(seed),
                             "--seconds", std::to_string(battle_seconds)});
    double megabytes = 0;
    while (game.is_running()) {
        megabytes = std::max(megabytes, game.peak_megabytes());
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    if (game.wait() != 0) throw std::runtime_error(game.err());
    const test::ParsedJson timing = test::json_lines(game.out()).at(0)["timing"];
    return {timing["tick_us_mean"].get<double>() / 1000, timing["tick_us_p99"].get<double>() / 1000,
            megabytes};
}

ArmadaTickTimes print_cost_row(const std::string& name, const std::vector<ArmadaTickTimes>& costs) {
    const auto all = [&](double ArmadaTickTimes::* measure) {
        std::vector<double> values(costs.size());
        std::ranges::transform(costs, values.begin(), measure);
        return values;
    };
    const ArmadaTickTimes summary{median(all(&ArmadaTickTimes::mean)),
                                  median(all(&ArmadaTickTimes::p99)),
                                  std::ranges::max(all(&ArmadaTickTimes::megabytes))};
    fmt::print("| {} | {:.2f} | {:.2f} to {:.2f} | {:.2f} | {:.0f} |\n", name, summary.mean,
               std::ranges::min(all(&ArmadaTickTimes::mean)),
               std::ranges::max(all(&ArmadaTickTimes::mean)), summary.p99, summary.megabytes);
    return summary;
}

void count_allocations(const std::string& name, const GameContent& content) {
    Match match =
        test::TestMatch(std::make_shared<const GameContent>(content), {.seed = first_seed}).match;
    constexpr int warm_up_ticks = 20 * ticks_per_second;
    constexpr int counted_ticks = 20 * ticks_per_second;
    TickReport report;
    std::size_t total = 0;
    int allocation_free_ticks = 0;
    for (int i = 0; i < warm_up_ticks + counted_ticks; ++i) {
        report.clear();
        const std::size_t before = test::allocation_count();
        tick(match, {}, report);
        if (i < warm_up_ticks) continue;
        total += test::allocation_count() - before;
        allocation_free_ticks += test::allocation_count() == before ? 1 : 0;
    }
    fmt::print("| {} | {:.2f} | {:.0f}% |\n", name, static_cast<double>(total) / counted_ticks,
               100.0 * allocation_free_ticks / counted_ticks);
}

void print_allocation_table() {
    fmt::print("\n| Armada | Allocations a tick | Ticks with none |\n|---|---|---|\n");
    GameContent content = *test::shipped_level("trials/armada");
    count_allocations("As it ships", content);
    for (std::size_t i = 0; i < content.assets.ships.all().size(); ++i)
        content.assets.ships[static_cast<ShipTypeId>(i)].hull.health = 10000;
    count_allocations("With hulls that do not fail, so that no ship is born", content);
}

}  // namespace

bool bench_armada() {
    const test::TempFolder scratch;
    std::string text = test::read_file(test::source_dir() / "levels/trials/armada.toml");
    const std::string staggered = "steering = 0.1";
    test::write_file(scratch / "unstaggered.toml",
                     text.replace(text.find(staggered), staggered.size(), ""));

    std::vector<ArmadaTickTimes> large;
    std::vector<ArmadaTickTimes> small;
    for (std::uint64_t seed = first_seed; seed < first_seed + battles; ++seed) {
        large.push_back(measure_tick_cost("trials/armada", seed));
        small.push_back(measure_tick_cost("trials/armada-small", seed));
    }
    fmt::print(
        "\nA tick, in ms: the median of {} seeds of {} s (targets: mean 4, 99% 8, 200 MB, ratio "
        "13)\n\n"
        "| Level | Mean | Range of means | 99% | Peak MB |\n|---|---|---|---|---|\n",
        battles, battle_seconds);
    const ArmadaTickTimes armada = print_cost_row("armada", large);
    const ArmadaTickTimes tenth = print_cost_row("armada-small", small);
    print_cost_row("armada, steering on every tick (one seed)",
                   {measure_tick_cost(scratch / "unstaggered.toml", first_seed)});
    fmt::print("\nRatio of armada to armada-small: {:.1f}\n", armada.mean / tenth.mean);
    print_allocation_table();
    return armada.mean <= 4 && armada.p99 <= 8 && armada.megabytes < 200 &&
           armada.mean <= 13 * tenth.mean;
}

}  // namespace toroids::bench
