#include "bench/history.hpp"

#include <fmt/format.h>

#include <chrono>

#include "bench/sim_runs.hpp"
#include "cli/hot_reloader.hpp"
#include "support/process.hpp"
#include "support/recorded_match.hpp"

namespace toroids::bench {
namespace {

constexpr double max_scrub_ms = 50;
constexpr double max_history_megabytes = 64;
constexpr double max_replay_megabytes_per_minute = 1;

// Returns the slowest of 100 seeks within the last `window` of the history, in milliseconds. Each
// seek is the worst case: to the last tick before a snapshot.
double slowest_scrub(MatchHistory& history, Ticks window) {
    Random random{5000};
    const auto seconds =
        static_cast<std::size_t>(std::min(window, history.end()).count / ticks_per_second);
    double slowest = 0;
    for (int i = 0; i < 100; ++i) {
        const int second =
            history.end().count / ticks_per_second - static_cast<int>(random.below(seconds));
        const auto start = std::chrono::steady_clock::now();
        history.seek({std::max(3, second - second % 3) * ticks_per_second - 1});
        slowest = std::max(slowest, std::chrono::duration<double, std::milli>(
                                        std::chrono::steady_clock::now() - start)
                                        .count());
    }
    return slowest;
}

bool history_row(const std::string& level, int max_seconds) {
    const ReplayHeader header = test::make_replay_header(test::shipped_level(level), 5000);
    const double before = megabytes_in_use();
    test::RecordedMatch recording(header);
    double memory = 0;
    while (!recording.history.snapshot().ended_at &&
           recording.history.now().count < max_seconds * ticks_per_second) {
        recording.run(1);
        memory = std::max(memory, megabytes_in_use() - before);
    }
    const double seconds = to_seconds(recording.history.end());
    const double size =
        static_cast<double>(recording.recorder.file_bytes().size()) / 1e6 * 60 / seconds;
    const double recent = slowest_scrub(recording.history, {60 * ticks_per_second});
    fmt::print("| {} | {:.0f} | {:.1f} | {:.0f} | {:.1f} | {:.2f} |\n", level, seconds, recent,
               slowest_scrub(recording.history, recording.history.end()), memory, size);
    return recent < max_scrub_ms && memory < max_history_megabytes &&
           size < max_replay_megabytes_per_minute;
}

// Times how long a saved brain file takes to reach the match, polling as the window does.
bool bench_hot_reload() {
    const test::TempFolder scratch;
    std::filesystem::copy(test::source_dir() / "assets", scratch / "assets",
                          std::filesystem::copy_options::recursive);
    const CliOptions options{.subcommand = CliOptions::Subcommand::Play,
                             .level = "campaign/09",
                             .assets = scratch / "assets"};
    ContentLoader loader(options.assets);
    SaveStore store;
    HotReloader reloader(options, loader, store);
    GameClient client(make_game_config(options, loader, store), store);
    double slowest = 0;
    double stall = 0;
    for (int i = 0; i < 10; ++i) {
        const auto file = scratch / "assets/brains/hunter.toml";
        const SharedLevelContent before = client.session().match().content;
        test::write_file(file, test::read_file(file) + "\n");
        const auto saved = std::chrono::steady_clock::now();
        test::eventually([&] {
            const auto start = std::chrono::steady_clock::now();
            reloader.poll(client);
            stall = std::max(
                stall,
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
            return client.session().match().content != before;
        });
        slowest = std::max(
            slowest,
            std::chrono::duration<double>(std::chrono::steady_clock::now() - saved).count());
    }
    fmt::print(
        "\nA saved brain takes effect in at most {:.2f} s, of which the game stands still for "
        "{:.2f}\n",
        slowest, stall);
    return slowest < 1;
}

}  // namespace

bool bench_history() {
    fmt::print(
        "\n| Level | Seconds | Slowest scrub in the last minute, ms | Anywhere | History and "
        "replay, MB | Replay, MB a minute |\n|---|---|---|---|---|---|\n");
    bool met = true;
    for (const std::string& level : test::campaign_levels()) met = history_row(level, 300) && met;
    met = history_row("endless", 600) && met;
    return bench_hot_reload() && met;
}

}  // namespace toroids::bench
