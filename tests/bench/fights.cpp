// Measures whether the enemies' decisions change a fight. docs/performance.md gives the figures.
#include <fmt/format.h>

#include "bench/sim_runs.hpp"
#include "bench/tactics.hpp"
#include "support/fight_metrics.hpp"

namespace toroids::bench {
namespace {

constexpr std::size_t fight_layouts = 600;

using PloyOutcomesByName = std::map<std::string, test::PloyOutcomes>;

// Prints one row, and returns the smart side's totals.
test::FightTotals compare_with_plain_brains(test::FightSetup setup, bool& met) {
    const test::FightTotals smart = test::measure_fights(setup, bench_seeds(fight_layouts));
    setup.has_plain_brains = true;
    const test::FightTotals plain = test::measure_fights(setup, bench_seeds(fight_layouts));
    const double ratio = static_cast<double>(smart.hits) / plain.hits;
    fmt::print("| {} | `{}`{} | {:.1f} | {:.1f} | {:.2f} | {:.2f} |\n",
               setup.force == test::EnemyForce::Hunters ? "Hunters" : "Led squad", setup.pilot,
               setup.has_shield ? "" : ", no shield", 1.0 * smart.hits / fight_layouts,
               1.0 * plain.hits / fight_layouts, ratio, ratio * plain.seconds / smart.seconds);
    met = met && ratio >= 1.5;
    return smart;
}

}  // namespace

bool bench_fights() {
    fmt::print(
        "\nFights, on {} layouts from seed {}\n\n| Enemies | Player | Hits in a fight | With plain "
        "brains | Ratio | Ratio of hits a minute |\n|---|---|---|---|---|---|\n",
        fight_layouts, first_seed);
    bool met = true;
    PloyOutcomesByName ignored;
    PloyOutcomesByName countered;
    for (const auto force : {test::EnemyForce::Hunters, test::EnemyForce::LedSquad}) {
        ignored.merge(compare_with_plain_brains({.force = force, .pilot = "casual"}, met).ploys);
        compare_with_plain_brains({.force = force, .pilot = "novice", .has_shield = false}, met);
        countered.merge(
            test::measure_fights({.force = force, .pilot = "wary"}, bench_seeds(fight_layouts))
                .ploys);
    }
    fmt::print("\n| Ploy | Lands when ignored | Lands when countered |\n|---|---|---|\n");
    for (const char* ploy : test::counterable_ploys) {
        fmt::print("| `{}` | {:.0f}% of {} | {:.0f}% of {} |\n", ploy, 100 * ignored[ploy].rate(),
                   ignored[ploy].tries, 100 * countered[ploy].rate(), countered[ploy].tries);
        met = met && ignored[ploy].rate() >= 0.5 &&
              2 * countered[ploy].rate() <= ignored[ploy].rate();
    }
    return met;
}

}  // namespace toroids::bench
