// Measures the ace pilot, on its trials and in the campaign.
#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/sim_runs.hpp"
#include "support/test_match.hpp"

namespace toroids::bench {
namespace {

constexpr int marksman_seeds = 100;
constexpr int survival_seeds = 50;
constexpr int rival_seeds = 40;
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
        "| Median seconds; least and most | {6:.1f}; {7:.1f} and {8:.1f} | At most 42 |\n"
        "| Thinking, ms a tick | {9:.3f} | Under 1 |\n",
        marksman_seeds, first_seed, full_clears, deaths, 100 * hits / shots, 100 * worst_accuracy,
        median(seconds), std::ranges::min(seconds), std::ranges::max(seconds),
        ai_microseconds / 1000);
    return full_clears == marksman_seeds && deaths == 0 && worst_accuracy >= 0.99 &&
           median(seconds) <= 42 && ai_microseconds < 1000;
}

bool bench_survival_trials() {
    fmt::print(
        "\nThe ace with one life, {} seeds from {} (target: 80% cleared)\n\n"
        "| Level | Cleared | Median seconds of a clear | Thinking, ms a tick "
        "|\n|---|---|---|---|\n",
        survival_seeds, first_seed);
    bool met = true;
    for (const char* level : {"trials/fifty-rocks", "trials/closing-walls"}) {
        std::vector<double> seconds;
        double ai_microseconds = 0;
        for (const test::ParsedJson& run : simulate({level, "--pilot", "ace"}, survival_seeds)) {
            if (run["outcome"] == "cleared") seconds.push_back(seconds_of(run));
            ai_microseconds += run["timing"]["ai_us_mean"].get<double>() / survival_seeds;
        }
        const auto percent = 100 * std::ssize(seconds) / survival_seeds;
        fmt::print("| {} | {}% | {:.0f} | {:.3f} |\n", level, percent,
                   seconds.empty() ? 0 : median(seconds), ai_microseconds / 1000);
        met = met && percent >= 80;
    }
    return met;
}

void bench_two_aces() {
    double shots = 0;
    double hits = 0;
    std::vector<double> seconds;
    for (const test::ParsedJson& run :
         simulate({"trials/marksman", "--pilot", "ace", "--partner", "ace"}, rival_seeds)) {
        shots += run["shots"].get<double>();
        hits += run["hits"].get<double>();
        seconds.push_back(seconds_of(run));
    }
    fmt::print(
        "\nTwo aces on trials/marksman, {} seeds from {}: a median of {:.1f} s, and {:.1f}% of "
        "shots hit\n",
        rival_seeds, first_seed, median(seconds), 100 * hits / shots);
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
    bool met = bench_marksman();
    met = bench_survival_trials() && met;
    bench_two_aces();
    return bench_ace_campaign() && met;
}

}  // namespace toroids::bench
