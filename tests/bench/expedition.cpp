#include "bench/expedition.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>
#include <future>
#include <set>

#include "bench/sim_runs.hpp"
#include "expedition/sample_sectors.hpp"
#include "support/habitual_players.hpp"

namespace toroids::bench {
namespace {

constexpr std::size_t expedition_seeds = 100;

// Returns `measure(i)` for each i below `count`, using every core.
template <class Measure>
auto in_parallel(std::size_t count, Measure measure) {
    std::vector<decltype(measure(count))> results(count);
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
    for (auto& worker : workers) {
        worker = std::async(std::launch::async, [&] {
            for (std::size_t i = next++; i < count; i = next++) results[i] = measure(i);
        });
    }
    for (auto& worker : workers) worker.get();
    return results;
}

// A build is named by its hull and its evolutions.
std::string build_name(const ExpeditionDef& def, const Run& run) {
    std::set<std::string> evolutions;
    for (const UpgradeId id : upgrades_of(def, run.seats[0])) {
        if (def.assets.upgrades[id].rarity == UpgradeRarity::Evolution)
            evolutions.insert(def.assets.upgrades.name(id));
    }
    return fmt::format("{}: {}", run.setup.hulls[0], fmt::join(evolutions, ", "));
}

struct RunTotals {
    int wins = 0;
    std::vector<int> losses;  // By region.
    std::set<std::string> winning_builds;
    std::map<std::string, int> wins_by_evolution;
};

RunTotals measure_runs(const std::string& pilot, const std::vector<std::string>& hulls, int rank,
                       const std::vector<std::string>& locks = {}) {
    const ExpeditionDef& def = test::shipped_expedition();
    RunTotals totals{.losses = std::vector<int>(def.regions.size())};
    std::vector<float> minutes;
    for (const Run& run : in_parallel(expedition_seeds, [&](std::size_t i) {
             return test::play_run(def,
                                   {.seed = first_seed + i,
                                    .rank = rank,
                                    .hulls = {hulls[i % hulls.size()]},
                                    .locks = locks},
                                   pilot);
         })) {
        if (run.phase == RunPhase::Lost) {
            ++totals.losses[run.region];
            continue;
        }
        ++totals.wins;
        minutes.push_back(to_seconds(run.time) / 60);
        totals.winning_builds.insert(build_name(def, run));
        for (const UpgradeId id : upgrades_of(def, run.seats[0])) {
            if (def.assets.upgrades[id].rarity == UpgradeRarity::Evolution)
                ++totals.wins_by_evolution[def.assets.upgrades.name(id)];
        }
    }
    fmt::print("| {} | {} | {} | {} | {} | {:.0f} | {} | {} |\n", pilot,
               (hulls.size() > 1 ? "each in turn" : hulls[0]) +
                   (locks.empty() ? "" : ", nothing unlocked"),
               rank, totals.wins, fmt::join(totals.losses, ", "),
               minutes.empty() ? 0 : median(minutes), totals.winning_builds.size(),
               totals.wins_by_evolution.size());
    std::fflush(stdout);
    return totals;
}

struct HarmTotals {
    double dealt = 0;
    double taken = 0;
    double seconds = 0;
};

// A build, and who flies it: a scripted player with that habit, or else casual.
using FlownBuild = std::pair<std::vector<std::string>, std::optional<Habit>>;

// casual seldom shields for long, runs or rams. So an upgrade that rewards one of those is flown by
// the scripted player who has that habit, both with it and without it.
std::optional<Habit> habit_for(const std::string& upgrade) {
    static const std::map<std::string, Habit> habits{
        {"cells", Habit::ShieldsEarly},       {"siphon", Habit::ShieldsEarly},
        {"slipstream", Habit::FliesFast},     {"racer", Habit::FightsFar},
        {"ram", Habit::FightsClose},          {"nova", Habit::FightsClose},
        {"charge_drive", Habit::FightsClose}, {"comet", Habit::FightsClose}};
    const auto found = habits.find(upgrade);
    return found != habits.end() ? std::optional(found->second) : std::nullopt;
}

// The sectors are of the second region, where an enemy takes several hits. Every other one has
// squads with leaders and relays, so that every upgrade applies.
HarmTotals measure_build(const FlownBuild& build) {
    const ExpeditionDef& def = test::shipped_expedition();
    const auto& [upgrades, habit] = build;
    HarmTotals totals;
    for (const std::uint64_t seed : bench_seeds(expedition_seeds)) {
        Run run = test::plain_run(def, seed);
        run.seats[0].upgrades = upgrades;
        SectorPlan sector = test::plain_battle(def, seed);
        sector.region = 1;
        sector.progress = 0;
        sector.arena = def.arenas.find("open_sky").value();
        if (seed % 2 == 0) sector.garrison = def.garrisons.find("squadron").value();
        const test::FightRecord fight = test::play_fight(
            def, run,
            {habit ? "" : "casual", habit ? test::player_with_habit(*habit) : nullptr, sector,
             to_ticks(45)});
        totals = {totals.dealt + fight.harm_dealt, totals.taken + fight.ships_lost(),
                  totals.seconds + double{fight.seconds()}};
    }
    return totals;
}

}  // namespace

bool bench_expedition_runs() {
    const ExpeditionDef& def = test::shipped_expedition();
    const std::vector<std::string> hulls(def.hulls.names().begin(), def.hulls.names().end());
    fmt::print(
        "\nExpeditions, on {} seeds from {}\n\n| Pilot | Hull | Rank | Wins | Losses by region | "
        "Median minutes of a win | Winning builds | Evolutions among them "
        "|\n|---|---|---|---|---|---|---|---|\n",
        expedition_seeds, first_seed);
    std::vector<int> wins;
    bool met = true;
    for (const std::string& hull : hulls) {
        const RunTotals totals = measure_runs("casual", {hull}, 1);
        wins.push_back(totals.wins);
        met = met && totals.wins >= 10 && totals.wins <= 35 &&
              std::ranges::min(totals.losses) >= 5 && totals.winning_builds.size() >= 6;
    }
    measure_runs("casual", {hulls[0]}, 1, {def.unlocks.names().begin(), def.unlocks.names().end()});
    measure_runs("casual", hulls, 3);
    return measure_runs("ace", hulls, 1).wins >= 80 && met &&
           2 * std::ranges::min(wins) >= std::ranges::max(wins);
}

bool bench_upgrades() {
    const ExpeditionDef& def = test::shipped_expedition();
    const UpgradeDefs& defs = def.assets.upgrades;
    std::vector<FlownBuild> builds;
    const auto index_of_build = [&](const FlownBuild& build) {
        if (std::ranges::count(builds, build) == 0) builds.push_back(build);
        return static_cast<std::size_t>(std::ranges::find(builds, build) - builds.begin());
    };
    std::vector<std::pair<std::size_t, std::size_t>> without_and_with;
    for (const std::string& name : defs.names()) {
        FlownBuild build{test::prerequisites_of(def, *defs.find(name)), habit_for(name)};
        // A bare ship seldom lives long enough in these fights to mend.
        if (name == "nanites" || name == "salvage")
            build.first = {"plating", "plating", "deflector"};
        const std::size_t without = index_of_build(build);
        build.first.push_back(name);
        without_and_with.emplace_back(without, index_of_build(build));
    }
    const auto results =
        in_parallel(builds.size(), [&](std::size_t i) { return measure_build(builds[i]); });
    fmt::print(
        "\nEach upgrade's effect, on {} seeds from {}\n\n| Upgrade | Rarity | Harm dealt "
        "| Harm taken | Worth |\n|---|---|---|---|---|\n",
        expedition_seeds, first_seed);
    bool met = true;
    for (std::size_t i = 0; i < without_and_with.size(); ++i) {
        const HarmTotals& without = results[without_and_with[i].first];
        const HarmTotals& with = results[without_and_with[i].second];
        const double dealt = with.dealt / with.seconds / (without.dealt / without.seconds);
        const double taken = with.taken / with.seconds / (without.taken / without.seconds);
        const UpgradeDef& upgrade = defs.all()[i];
        fmt::print("| {} | {} | {:+.0f}% | {:+.0f}% | {:.2f} |\n", upgrade.title,
                   rarity_names.at(index_of(upgrade.rarity)), 100 * (dealt - 1), 100 * (taken - 1),
                   dealt / taken);
        // An upgrade that gives only a life changes nothing within a fight.
        met = met && (upgrade.changes.empty() || (dealt / taken > 1.05 && dealt / taken < 3));
    }
    return met;
}

bool bench_sectors() {
    constexpr std::size_t count = 1000;
    const ExpeditionDef& def = test::shipped_expedition();
    struct SectorOutcome {
        SectorObjective objective{};
        bool is_clean = false;
        bool is_cleared = false;
        float seconds = 0;
    };
    const auto outcomes = in_parallel(count, [&](std::size_t i) {
        const Run run = sample_run_at_fight(
            def,
            {.seed = first_seed + i, .hulls = {def.hulls.names()[i % def.hulls.all().size()]}});
        const test::FightRecord fight = test::play_fight(def, run, {"ace"});
        if (!fight.is_cleared())
            fmt::print("Not cleared: toroids sector --seed {} --hull {}\n", run.setup.seed,
                       run.setup.hulls[0]);
        return SectorOutcome{fight.sector.objective, fight.match.content->warnings.empty(),
                             fight.is_cleared(), fight.seconds()};
    });
    fmt::print(
        "\nSectors, on {} seeds from {}\n\n| Objective | Sectors | Pass check | Cleared by ace | "
        "Median seconds |\n|---|---|---|---|---|\n",
        count, first_seed);
    for (std::size_t objective = 0; objective < sector_objective_names.size(); ++objective) {
        std::vector<SectorOutcome> own;
        std::ranges::copy_if(outcomes, std::back_inserter(own), [&](const SectorOutcome& outcome) {
            return index_of(outcome.objective) == objective;
        });
        std::vector<float> seconds(own.size());
        std::ranges::transform(own, seconds.begin(), &SectorOutcome::seconds);
        fmt::print("| {} | {} | {} | {} | {:.0f} |\n", sector_objective_names.at(objective),
                   own.size(), std::ranges::count(own, true, &SectorOutcome::is_clean),
                   std::ranges::count(own, true, &SectorOutcome::is_cleared), median(seconds));
    }
    return std::ranges::all_of(outcomes, [](const SectorOutcome& outcome) {
        return outcome.is_clean && outcome.is_cleared;
    });
}

bool bench_commander() {
    const ExpeditionDef& def = test::shipped_expedition();
    const auto results = in_parallel(habit_names.size(), [&](std::size_t i) {
        const test::PlayerScript player = test::player_with_habit(static_cast<Habit>(i));
        return test::measure_adaptation(def, player, player, bench_seeds(expedition_seeds));
    });
    fmt::print(
        "\nThe commander, on {} seeds from {}\n\n| Scripted player | Countermeasures taken | Hits, "
        "not adapting | Hits, adapting | Change |\n|---|---|---|---|---|\n",
        expedition_seeds, first_seed);
    bool met = true;
    for (std::size_t i = 0; i < results.size(); ++i) {
        const test::AdaptationTotals& totals = results[i];
        std::vector<std::string> taken;
        taken.reserve(totals.countermeasures.size());
        for (const auto& [name, fights] : totals.countermeasures)
            taken.push_back(fmt::format("`{}` {}", name, fights));
        fmt::print("| `{}` | {} | {} | {} | {:+.0f}% |\n", habit_names.at(i),
                   fmt::join(taken, ", "), totals.hits_unadapted, totals.hits_adapted,
                   100.0 * totals.hits_adapted / totals.hits_unadapted - 100);
        met = met && 4 * totals.hits_adapted >= 5 * totals.hits_unadapted;
    }
    return met;
}

}  // namespace toroids::bench
