// Measures the ace pilot, on trials/marksman and in the campaign.
#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/sim_runs.hpp"
#include "support/test_match.hpp"

namespace toroids::bench {
namespace {

constexpr int marksman_seeds = 100;
constexpr int campaign_seeds = 20;

double seconds_of(const test::ParsedJson& run) {
    return run["ticks"].get<double>() / ticks_per_second;
}

bool bench_marksman() {
    int full_clears = 0;
    int deaths = 0;
    double shots = 0;
    double hits = 0;
    double worst_accuracy = 1;
    double ai_microseconds = 0;
    std::vector<double> seconds;
    for (const test::ParsedJson& run :
         simulate({"trials/marksman", "--pilot", "ace"}, marksman_seeds)) {
        full_clears += run["rocks_destroyed"] == 400 ? 1 : 0;
        deaths += run["deaths"].get<int>();
        shots += run["shots"].get<double>();
        hits += run["hits"].get<double>();
        worst_accuracy =
            std::min(worst_accuracy, run["hits"].get<double>() / run["shots"].get<double>());
        ai_microseconds += run["timing"]["ai_us_mean"].get<double>() / marksman_seeds;
        seconds.push_back(seconds_of(run));
    }
    fmt::print(
        "\nThe ace on trials/marksman, {0} seeds from {1}\n\n| Measure | Result | Target "
        "|\n|---|---|---|\n"
        "| Seeds with all 400 destroyed | {2} | {0} |\n| Deaths | {3} | 0 |\n"
        "| Accuracy; in the worst seed | {4:.2f}%; {5:.2f}% | At least 99% |\n"
        "| Median seconds; least and most | {6:.1f}; {7:.1f} and {8:.1f} | At most 44 |\n"
        "| Thinking, ms a tick | {9:.3f} | Under 1 |\n",
        marksman_seeds, first_seed, full_clears, deaths, 100 * hits / shots, 100 * worst_accuracy,
        median(seconds), std::ranges::min(seconds), std::ranges::max(seconds),
        ai_microseconds / 1000);
    return full_clears == marksman_seeds && deaths == 0 && worst_accuracy >= 0.99 &&
           median(seconds) <= 44 && ai_microseconds < 1000;
}

struct AceLevelResult {
    int percent_cleared = 0;
    double deaths = 0;
    double seconds = 0;
};

AceLevelResult run_ace_on_level(const std::string& level, const std::filesystem::path& assets) {
    AceLevelResult result;
    std::vector<double> seconds;
    for (const test::ParsedJson& run :
         simulate({level, "--pilot", "ace", "--difficulty", "normal", "--assets", assets},
                  campaign_seeds)) {
        result.percent_cleared += run["outcome"] == "cleared" ? 100 / campaign_seeds : 0;
        result.deaths += run["deaths"].get<double>() / campaign_seeds;
        seconds.push_back(seconds_of(run));
    }
    result.seconds = median(seconds);
    return result;
}

bool bench_ace_campaign() {
    // Make a copy of the assets in which the gun cannot swivel, as for a player at the keyboard.
    const test::TempFolder scratch;
    std::filesystem::copy(test::source_dir() / "assets", scratch / "assets",
                          std::filesystem::copy_options::recursive);
    std::string ship = test::read_file(scratch / "assets/ships/player.toml");
    const std::string swivel = "swivel = 180";
    test::write_file(scratch / "assets/ships/player.toml",
                     ship.replace(ship.find(swivel), swivel.size(), "swivel = 0"));

    fmt::print(
        "\nThe ace in the campaign, on normal, {} seeds from {} (target: 90% cleared)\n\n"
        "| Level | Cleared | Deaths a run | Median seconds | Cleared, gun fixed | Deaths, gun "
        "fixed |\n"
        "|---|---|---|---|---|---|\n",
        campaign_seeds, first_seed);
    bool met = true;
    for (const std::string& level : test::campaign_levels()) {
        const AceLevelResult swivelling = run_ace_on_level(level, test::source_dir() / "assets");
        const AceLevelResult fixed = run_ace_on_level(level, scratch / "assets");
        fmt::print("| {} | {}% | {:.2f} | {:.0f} | {}% | {:.2f} |\n", level,
                   swivelling.percent_cleared, swivelling.deaths, swivelling.seconds,
                   fixed.percent_cleared, fixed.deaths);
        std::fflush(stdout);
        met = met && swivelling.percent_cleared >= 90;
    }
    return met;
}

}  // namespace

bool bench_ace() {
    const bool met = bench_marksman();
    return bench_ace_campaign() && met;
}

}  // namespace toroids::bench
