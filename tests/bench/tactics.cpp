#include "bench/tactics.hpp"

#include <fmt/format.h>

#include "bench/planning.hpp"
#include "bench/sim_runs.hpp"
#include "support/tactics_metrics.hpp"

namespace toroids::bench {
namespace {

bool bench_smart_against_plain() {
    constexpr int runs = 200;
    const auto wins_in = [](const auto& level) {
        return std::ranges::count_if(bench_seeds(runs),
                                     [&](auto seed) { return test::smart_side_wins(level, seed); });
    };
    bool met = true;
    for (const char* level : {"trials/planner-vs-fsm", "trials/led-vs-loose"}) {
        const auto wins = wins_in(test::shipped_level(level));
        fmt::print("{}: smart wins {} of {} (target: 65%)\n", level, wins, runs);
        met = met && wins * 100 >= std::ptrdiff_t{runs} * 65;
    }
    fmt::print("The first, with equal reflexes: {} of {}\n",
               wins_in(test::duel_with_equal_reflexes()), runs);
    return met;
}

void print_hunter_plans() {
    for (const char* level : {"trials/hunter", "campaign/06", "endless"}) {
        test::HunterPlanCounts sum;
        for (const auto seed : bench_seeds(50)) sum += test::measure_hunters(level, seed);
        fmt::print(
            "{}: {} of {} Hunters finish a plan of 3 or more steps; {}% of their plans to attack "
            "are that long\n",
            level, sum.finished_long_plan, sum.died, 100 * sum.long_plans / std::max(1, sum.plans));
    }
}

bool bench_stalls() {
    std::pair<float, std::string> worst;
    for (const auto& level : test::shipped_levels()) {
        for (const auto seed : bench_seeds(20))
            worst = std::max(worst, {test::longest_stall(test::shipped_level(level), seed,
                                                         seed % 2 == 0 ? "novice" : "idle"),
                                     level.stem()});
    }
    fmt::print("Longest stall on any level: {:.1f} s, in {} (target: under 5)\n", worst.first,
               worst.second);
    return worst.first < 5;
}

bool bench_pincers() {
    fmt::print(
        "\n| Player | Both halves arrive, of 100 | Within 1.5 s and 120 degrees apart "
        "|\n|---|---|---|\n");
    bool met = true;
    for (const char* pilot : {"idle", "novice", "fsm"}) {
        int arrived = 0;
        int good = 0;
        for (const auto seed : bench_seeds(100)) {
            const auto pincer = test::measure_pincer(seed, pilot);
            arrived += pincer ? 1 : 0;
            good += pincer && pincer->is_good() ? 1 : 0;
        }
        fmt::print("| {} | {} | {} |\n", pilot, arrived, good);
        met = met && good >= 80;
    }
    return met;
}

bool bench_snipers() {
    bool met = true;
    static constexpr std::array names{"left", "right", "by turns", "at random"};
    fmt::print("\n| The player dodges | Hits with the predictor | Without |\n|---|---|---|\n");
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto rate = [&](bool uses_predictor) {
            test::SniperHitCounts sum;
            for (const auto seed : bench_seeds(20)) {
                const auto run =
                    test::measure_sniper(static_cast<test::DodgePattern>(i), uses_predictor, seed);
                sum = {sum.shots + run.shots, sum.hits + run.hits};
            }
            return 100 * sum.hits / std::max(1, sum.shots);
        };
        const int with = rate(true);
        const int without = rate(false);
        fmt::print("| {} | {}% | {}% |\n", names.at(i), with, without);
        met = met && (with > without || i == index_of(test::DodgePattern::Random));
    }
    return met;
}

using TacticTallies = std::map<std::string, test::TacticTally>;

// The key "" holds the total over all tactics.
TacticTallies sum_sorties_against(test::ScriptedPlayer player, bool learns) {
    TacticTallies sums;
    for (const auto seed : bench_seeds(30)) {
        for (const auto& [name, tally] : test::tally_sorties_against(player, learns, seed)) {
            for (test::TacticTally* sum : {&sums[name], &sums[""]}) {
                sum->sorties += tally.sorties;
                sum->weight += tally.weight;
                sum->harm += tally.harm;
            }
        }
    }
    return sums;
}

// The runs with no learning show which tactics work against each player. The target is that the
// director sends more of the best three when it learns.
bool bench_director() {
    constexpr std::array player_names{"camper", "charger", "runner"};
    fmt::print(
        "\n| Player | The three tactics that work best | Their share of sorties with no learning | "
        "With learning | Hits for each unit of weight with no learning | With learning "
        "|\n|---|---|---|---|---|---|\n");
    bool met = true;
    for (std::size_t i = 0; i < player_names.size(); ++i) {
        TacticTallies control = sum_sorties_against(static_cast<test::ScriptedPlayer>(i), false);
        TacticTallies learnt = sum_sorties_against(static_cast<test::ScriptedPlayer>(i), true);
        const auto yield = [](const test::TacticTally& tally) { return tally.harm / tally.weight; };
        std::vector<std::string> best;
        for (const auto& [name, tally] : control) {
            if (!name.empty()) best.push_back(name);
        }
        std::ranges::sort(best, std::greater(),
                          [&](const std::string& name) { return yield(control[name]); });
        best.resize(3);
        const auto share_in = [&](TacticTallies& sums) {
            return 100 * (sums[best[0]].sorties + sums[best[1]].sorties + sums[best[2]].sorties) /
                   sums[""].sorties;
        };
        fmt::print("| {} | {}, {}, {} | {}% | {}% | {:.2f} | {:.2f} |\n", player_names.at(i),
                   best[0], best[1], best[2], share_in(control), share_in(learnt),
                   yield(control[""]), yield(learnt[""]));
        met = met && share_in(learnt) > share_in(control);
    }
    return met;
}

}  // namespace

void bench_game_domains() {
    for (const std::string name : {"hunter", "sniper", "sapper"}) {
        std::vector<GoapPlanRecord> records;
        for (const auto seed : bench_seeds(10)) {
            test::TestMatch game(test::shipped_level("trials/" + name), {.seed = seed}, "fsm");
            game.finish();
            for (const MindTrace& trace : game.mind_traces) {
                const auto* record = std::get_if<GoapPlanRecord>(&trace.event);
                if (record != nullptr && record->decision.goal) records.push_back(*record);
            }
        }
        const Assets& assets = test::shipped_assets();
        const ai::GoapDomain& domain =
            assets.brains[*assets.brains.find(name)].decision_maker_as<GoapDef>()->domain;
        std::vector<ai::PlanProblem> problems;
        problems.reserve(records.size());
        for (const GoapPlanRecord& record : records)
            problems.push_back({domain.actions(), record.decision.facts.flags & ~domain.imagined(),
                                domain.goal(*record.decision.goal).wants, record.decision.costs});
        planner_row(fmt::format("{}, {} actions", name, domain.actions().size()), problems);
    }
}

bool bench_minds() {
    fmt::print("\nMinds, on seeds from {}\n\n", first_seed);
    bool met = bench_smart_against_plain();
    print_hunter_plans();
    met = bench_stalls() && met;
    met = bench_pincers() && met;
    met = bench_snipers() && met;
    return bench_director() && met;
}

}  // namespace toroids::bench
