// Benchmarks of the real window, with no GPU: frame time, peak memory in play, and start-up time.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>
#include <fstream>
#include <numeric>
#include <thread>

#include "bench/benchmarks.hpp"
#include "bench/sim_runs.hpp"
#include "cli/commands.hpp"
#include "client/window/game_window.hpp"
#include "support/expedition_metrics.hpp"
#include "support/test_match.hpp"

namespace toroids::bench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double frame_target_ms = 16;
constexpr double all_layers_frame_target_ms = 20;
constexpr double memory_target_mb = 80;
constexpr double start_target_ms = 1000;
constexpr int scene_ticks = 30 * ticks_per_second;

struct FrameBenchmarkScene {
    double draw_load = 0;  // mean weighted count of the entities to draw
    std::string level;
    int start_tick = 0;
    std::string pilot = "fsm";
    std::string title = fmt::format("{} from {} s", level, start_tick / ticks_per_second);
};

// Finds the 30 s of the campaign that have the most to draw, as `fsm` plays it on seed 1. A ship
// has about as many triangles as three rocks, or ten shots.
FrameBenchmarkScene busiest_scene() {
    FrameBenchmarkScene busiest;
    for (const std::string& level : test::campaign_levels()) {
        test::TestMatch game(test::shipped_level(level), {}, "fsm");
        const World& world = game.world();
        std::vector<double> prefix_sums{0};
        while (!world.progress.outcome && world.now < to_ticks(300)) {
            game.tick();
            prefix_sums.push_back(prefix_sums.back() +
                                  static_cast<double>(10 * world.ships.size() +
                                                      3 * world.rocks.size() + world.shots.size()));
        }
        for (std::size_t end = scene_ticks; end < prefix_sums.size(); ++end) {
            const double draw_load =
                (prefix_sums[end] - prefix_sums[end - scene_ticks]) / scene_ticks;
            if (draw_load > busiest.draw_load)
                busiest = {draw_load, level, static_cast<int>(end) - scene_ticks};
        }
    }
    return busiest;
}

struct FrameBenchmarkOverlays {
    const char* name = "off";
    OverlaySwitches switches;
    double target_ms = frame_target_ms;
};

// Times the window's own frame loop, after a 5 s warm-up that puts it in the state it has in play.
// Returns true if the 99th percentile meets the target.
bool measure_frame_times(const FrameBenchmarkScene& scene, const FrameBenchmarkOverlays& overlays,
                         const char* renderer) {
    constexpr int warm_up_ticks = 5 * ticks_per_second;
    SDL_setenv("SDL_RENDER_DRIVER", renderer, 1);
    ContentLoader loader;
    SaveStore store;
    GameClient client(make_game_config({.subcommand = CliOptions::Subcommand::Play,
                                        .level = scene.level,
                                        .seed = 1,
                                        .pilot = scene.pilot,
                                        .overlays = overlays.switches},
                                       loader, store),
                      store);
    GameWindow window(loader.assets());
    for (int i = 0; i < scene.start_tick - warm_up_ticks; ++i) client.tick({});
    client.take_sounds();
    for (int i = 0; i < std::min(warm_up_ticks, scene.start_tick); ++i)
        window.run_frame(client, tick_seconds);

    std::vector<double> times;
    std::array<std::ptrdiff_t, quality_levels.size()> frames_at_quality{};
    for (int i = 0; i < scene_ticks; ++i) {
        times.push_back(1000 * window.run_frame(client, tick_seconds));
        ++frames_at_quality.at(window.quality_level());
    }
    const double mean =
        std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
    for (std::ptrdiff_t& count : frames_at_quality) count = 100 * count / std::ssize(times);
    fmt::print("| {} | {} | {} | {:.1f} | {:.1f} | {:.1f} | {} |\n", scene.title, overlays.name,
               window.renderer_name(), mean, percentile(times, 95), percentile(times, 99),
               fmt::join(frames_at_quality, ", "));
    std::fflush(stdout);
    return percentile(times, 99) < overlays.target_ms;
}

// The ace flies these, because it fires more than any other pilot.
bool measure_strongest_builds() {
    const ExpeditionDef& def = test::shipped_expedition();
    const test::TempFolder folder;
    const auto measure = [&](const char* title, const char* hull,
                             const std::vector<std::string>& upgrades) {
        const std::string level = folder / "sector.toml";
        std::ofstream(level) << test::late_build_level(def, hull, upgrades);
        return measure_frame_times(
            {.level = level, .start_tick = 30 * ticks_per_second, .pilot = "ace", .title = title},
            {}, "opengl");
    };
    const UpgradeDefs& defs = def.assets.upgrades;
    std::vector<std::string> evolutions;
    std::ranges::copy_if(defs.names(), std::back_inserter(evolutions),
                         [&](const std::string& name) {
                             return defs[*defs.find(name)].rarity == UpgradeRarity::Evolution;
                         });
    const bool met = measure("Every evolution", "carrier", evolutions);
    // These add the most shots and blasts, for the least cost in rate of fire.
    return measure(
               "Most shots", "fighter",
               {"hailstorm", "cluster_shells", "ball_lightning", "chaingun", "scatter", "broadside",
                "rear_gun", "long_shot", "daredevil", "parry", "slipstream", "gun_platform",
                "missile_rack", "spines", "pulse_core", "escort", "escort", "gun_link"}) &&
           met;
}

// Plays for long enough that the history holds its maximum number of snapshots.
bool measure_play_memory(const test::VirtualDisplay& display) {
    constexpr std::chrono::seconds played(160);
    test::ChildProcess game({"SDL_RENDER_DRIVER=software", "DISPLAY=" + display.name(),
                             test::program_path(), "play", "endless", "--pilot", "ace", "--seed",
                             "1"});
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
    const FrameBenchmarkScene busiest = busiest_scene();
    fmt::print(
        "\nFrame time at 1280x720 with no GPU, in ms (target: 99% under {}, or under {} with "
        "all overlays; none for the armada)\n\n"
        "| Scene | Overlays | Renderer | Mean | 95% | 99% | Per cent of frames at each quality, "
        "best first |\n"
        "|---|---|---|---|---|---|---|\n",
        frame_target_ms, all_layers_frame_target_ms);
    FrameBenchmarkOverlays intent{"intent", {.shown = true, .chosen = {}}};
    intent.switches.chosen.set(layers::intent, true);
    const FrameBenchmarkOverlays all{
        "all", {.shown = true, .chosen = ai::Layers::all()}, all_layers_frame_target_ms};
    bool met = true;
    for (const FrameBenchmarkOverlays& overlays : {FrameBenchmarkOverlays{}, intent, all}) {
        for (const char* renderer : {"opengl", "software"})
            met = measure_frame_times(busiest, overlays, renderer) && met;
    }
    met = measure_strongest_builds() && met;
    measure_frame_times({.level = "trials/armada", .start_tick = 10 * ticks_per_second}, {},
                        "opengl");
    return measure_play_memory(display) && met;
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
        const test::ChildProcess game(
            {"-u", "SDL_RENDER_DRIVER", "DISPLAY=" + display.name(), test::program_path()});
        test::eventually(is_lit);
        times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
    fmt::print("\nTitle screen up, in ms (target: under {}): median {:.0f}, slowest {:.0f} of {}\n",
               start_target_ms, percentile(times, 50), percentile(times, 100), times.size());
    return percentile(times, 100) < start_target_ms;
}

}  // namespace toroids::bench
