// Benchmarks of the real window, with no GPU: frame time, peak memory in play, and start-up time.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>
#include <numeric>
#include <thread>

#include "bench/benchmarks.hpp"
#include "bench/sim_runs.hpp"
#include "cli/commands.hpp"
#include "client/window/game_window.hpp"
#include "support/test_match.hpp"

namespace toroids::bench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double frame_target_ms = 16;
constexpr double memory_target_mb = 80;
constexpr double start_target_ms = 1000;
constexpr int stretch_ticks = 30 * ticks_a_second;

struct Stretch {
    double things = 0;  // mean weighted count of the entities to draw
    std::string level;
    int from = 0;
};

// Finds the 30 s of the campaign that have the most to draw, as `fsm` plays it on seed 1. A ship
// has about as many triangles as three rocks, or ten shots.
Stretch busiest_stretch() {
    Stretch busiest;
    for (const std::string& level : test::campaign_levels()) {
        test::TestMatch game(test::shipped_level(level), {}, "fsm");
        const World& world = game.world();
        std::vector<double> sums{0};
        while (!world.progress.outcome && world.now < to_ticks(300)) {
            game.tick();
            sums.push_back(sums.back() +
                           static_cast<double>(10 * world.ships.size() + 3 * world.rocks.size() +
                                               world.shots.size()));
        }
        for (std::size_t end = stretch_ticks; end < sums.size(); ++end) {
            const double things = (sums[end] - sums[end - stretch_ticks]) / stretch_ticks;
            if (things > busiest.things)
                busiest = {things, level, static_cast<int>(end) - stretch_ticks};
        }
    }
    return busiest;
}

// Times the window's own frame loop, after a 5 s warm-up that puts it in the state it has in play.
// Returns true if the 99th percentile meets the target.
bool frames(const Stretch& stretch, const OverlaySwitches& overlays, const char* renderer) {
    constexpr int lead_in = 5 * ticks_a_second;
    SDL_setenv("SDL_RENDER_DRIVER", renderer, 1);
    ContentLoader library;
    SaveStore store;
    GameClient client(programme_for({.verb = CliOptions::Subcommand::Play,
                                     .level = stretch.level,
                                     .seed = 1,
                                     .pilot = "fsm",
                                     .overlays = overlays},
                                    library, store),
                      store);
    GameWindow window(library.assets());
    for (int i = 0; i < stretch.from - lead_in; ++i) client.tick({});
    client.take_sounds();
    for (int i = 0; i < std::min(lead_in, stretch.from); ++i) window.frame(client, tick_seconds);

    std::vector<double> times;
    std::array<std::ptrdiff_t, qualities.size()> frames_at{};
    for (int i = 0; i < stretch_ticks; ++i) {
        times.push_back(1000 * window.frame(client, tick_seconds));
        ++frames_at.at(window.quality_level());
    }
    const double mean =
        std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
    for (std::ptrdiff_t& count : frames_at) count = 100 * count / std::ssize(times);
    fmt::print("| {} from {} s | {} | {} | {:.1f} | {:.1f} | {:.1f} | {} |\n", stretch.level,
               stretch.from / ticks_a_second, overlays.shown ? "all" : "off",
               window.renderer_name(), mean, percentile(times, 95), percentile(times, 99),
               fmt::join(frames_at, ", "));
    std::fflush(stdout);
    return percentile(times, 99) < frame_target_ms;
}

// Plays for long enough that the history holds its maximum number of snapshots.
bool memory_of_play(const test::VirtualDisplay& display) {
    constexpr std::chrono::seconds played(160);
    test::Process game({"SDL_RENDER_DRIVER=software", "DISPLAY=" + display.name(), test::program(),
                        "play", "endless", "--pilot", "ace", "--seed", "1"});
    std::this_thread::sleep_for(played);
    const double megabytes = game.peak_megabytes();
    if (!game.is_running()) throw std::runtime_error(game.err());
    fmt::print(
        "\nPeak memory in {} s of endless, with the software renderer: {:.0f} MB (target: under "
        "{})\n",
        played.count(), megabytes, memory_target_mb);
    return megabytes < memory_target_mb;
}

}  // namespace

bool bench_frames() {
    const test::VirtualDisplay display;
    SDL_setenv("DISPLAY", display.name().c_str(), 1);
    const Stretch busiest = busiest_stretch();
    fmt::print(
        "\nFrame time at 1280x720 with no GPU, in ms (target: 99% under {} in the first two "
        "rows)\n\n"
        "| Scene | Overlays | Renderer | Mean | 95% | 99% | Per cent of frames at each quality, "
        "best first |\n"
        "|---|---|---|---|---|---|---|\n",
        frame_target_ms);
    bool met = frames(busiest, {}, "opengl");
    met = frames(busiest, {}, "software") && met;
    frames(busiest, {.shown = true, .chosen = ai::Layers::all()}, "opengl");
    frames({.level = "trials/armada", .from = 10 * ticks_a_second}, {}, "opengl");
    return memory_of_play(display) && met;
}

// Measures the time from starting the process until the title's letters are on the screen.
bool bench_start() {
    const test::VirtualDisplay display;
    const auto is_lit = [&] {
        const std::string pixels = display.pixels();
        const auto row = pixels.begin() + std::ptrdiff_t{180} * 1280 * 4;
        return std::count_if(row, row + std::ptrdiff_t{1280} * 4,
                             [](unsigned char level) { return level > 200 && level < 255; }) > 10;
    };
    std::vector<double> times;
    for (int i = 0; i < 7; ++i) {
        test::eventually([&] { return !is_lit(); });
        const auto start = Clock::now();
        const test::Process game(
            {"-u", "SDL_RENDER_DRIVER", "DISPLAY=" + display.name(), test::program()});
        test::eventually(is_lit);
        times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
    fmt::print("\nTitle screen up, in ms (target: under {}): median {:.0f}, slowest {:.0f} of {}\n",
               start_target_ms, percentile(times, 50), percentile(times, 100), times.size());
    return percentile(times, 100) < start_target_ms;
}

}  // namespace toroids::bench
