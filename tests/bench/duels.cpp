// Plays every pairing of the pilots that shoot on trials/duel. docs/performance.md has the figures.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <map>
#include <string>
#include <vector>

#include "bench/benchmarks.hpp"
#include "bench/sim_runs.hpp"

namespace toroids::bench {

bool bench_duels() {
    constexpr std::array pilots{"casual", "wary", "novice", "fsm", "ace"};
    constexpr int seeds = 20;
    fmt::print("\nDuels that seat 1 wins, of {} seeds from {}\n\n| Seat 1 | `{}` |\n|{}\n", seeds,
               first_seed, fmt::join(pilots, "` | `"),
               fmt::join(std::vector<std::string>(pilots.size() + 1, "---|"), ""));
    std::map<std::string, int> deciders;
    std::vector<double> seconds;
    int decided = 0;
    int first_seat_wins = 0;
    for (const char* pilot : pilots) {
        fmt::print("| `{}` |", pilot);
        for (const char* rival : pilots) {
            int wins = 0;
            for (const test::ParsedJson& result :
                 simulate({"trials/duel", "--pilot", pilot, "--partner", rival}, seeds)) {
                seconds.push_back(result["ticks"].get<double>() / 60);
                if (result["winner"].is_null()) continue;
                ++decided;
                ++deciders[result["decided_by"].get<std::string>()];
                wins += result["winning_seat"] == 1 ? 1 : 0;
            }
            first_seat_wins += wins;
            fmt::print(" {} |", wins);
        }
        fmt::print("\n");
    }
    fmt::print("\n{} of {} have a winner, and seat 1 wins {}. Decided by {}.\n", decided,
               seconds.size(), first_seat_wins, deciders);
    fmt::print("Seconds: median {:.0f}, longest {:.0f}\n", median(seconds),
               percentile(seconds, 100));
    return decided >= 0.95 * static_cast<double>(seconds.size());
}

}  // namespace toroids::bench
