// ./run bench [frames|start|squads|planner|rules|radio|minds|history|balance]. docs/performance.md
// gives the method and the figures. It exits with 1 if a target is missed.
#include <fmt/core.h>

#include <chrono>
#include <numeric>

#include "app/commands.hpp"
#include "app/window.hpp"
#include "bench/balance.hpp"
#include "bench/history.hpp"
#include "bench/minds.hpp"
#include "bench/planning.hpp"
#include "bench/rules.hpp"
#include "support/drill.hpp"
#include "support/process.hpp"

namespace {

using namespace toroids;
using Clock = std::chrono::steady_clock;

constexpr double frame_target_ms = 16;
constexpr double start_target_ms = 1000;

double percentile(std::vector<double> values, std::size_t percent) {
    std::ranges::sort(values);
    return values.at(std::min(values.size() - 1, values.size() * percent / 100));
}

// The window's own loop, with the autopilot flying, for 40 s of play.
bool frames(const std::string& level, bool overlays, const char* renderer) {
    SDL_setenv("SDL_RENDER_DRIVER", renderer, 1);
    // The software renderer stands for a machine with no OpenGL at all.
    SDL_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    Library library;
    Store store;
    Shell shell(programme_for({.verb = Options::Verb::Play,
                               .level = level,
                               .seed = 1,
                               .pilot = "fsm",
                               .overlays = {.shown = overlays, .chosen = ai::Layers::all()}},
                              library, store),
                store);
    Window window(library.assets());
    // Skip the thin first waves.
    for (int i = 0; i < 30 * ticks_a_second; ++i) shell.tick({});
    shell.take_sounds();

    std::vector<double> times;
    std::array<std::ptrdiff_t, qualities.size()> frames_at{};
    for (int i = 0; i < 40 * ticks_a_second; ++i) {
        times.push_back(1000 * window.frame(shell, tick_seconds));
        ++frames_at.at(window.quality_level());
    }
    const double mean =
        std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
    fmt::print("| {} | {} | {} | {:.1f} | {:.1f} | {:.1f} | {}% |\n", level,
               overlays ? "all" : "off", window.renderer_name(), mean, percentile(times, 95),
               percentile(times, 99), 100 * frames_at[0] / std::ssize(times));
    return percentile(times, 95) < frame_target_ms;
}

bool frame_times() {
    const test::Display display;
    SDL_setenv("DISPLAY", display.name().c_str(), 1);

    fmt::print(
        "\nFrame time at 1280x720 with no GPU, in ms (target: 95% under {})\n\n"
        "| Level | Overlays | Renderer | Mean | 95% | 99% | Frames at full quality "
        "|\n|---|---|---|---|---|---|---|\n",
        frame_target_ms);
    bool met = frames("campaign/01", false, "opengl");
    met = frames("campaign/02", false, "opengl") && met;

    met = frames("campaign/12", false, "opengl") && met;
    met = frames("campaign/09", false, "opengl") && met;
    met = frames("campaign/09", true, "opengl") && met;
    return frames("campaign/09", false, "software") && met;
}

// From starting the process until the title's letters are on the screen.
bool start_time() {
    const test::Display display;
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

// On other seeds than the tests use.
constexpr std::uint64_t first_drill_seed = 5000;
constexpr std::uint64_t drill_seeds = 100;

template <class Measure>
auto over_seeds(Measure measure) {
    std::vector<decltype(measure(first_drill_seed))> results;
    results.reserve(drill_seeds);
    for (std::uint64_t i = 0; i < drill_seeds; ++i)
        results.push_back(measure(first_drill_seed + i));
    return results;
}

bool gates() {
    fmt::print(
        "\n| Trial | All through | Median seconds | Formed within 5 s | Slowest to form "
        "|\n|---|---|---|---|---|\n");
    bool met = true;
    for (const std::string name : {"fall-in", "slide", "wait", "head-on"}) {
        std::vector<double> through;
        std::vector<double> reformed;
        for (const auto& passage : over_seeds([&](auto seed) {
                 return test::pass_gate(test::shipped_level("trials/gate-" + name), seed);
             })) {
            if (passage.through) through.push_back(*passage.through);
            reformed.push_back(passage.reformed.value_or(INFINITY));
        }
        const auto in_time =
            std::ranges::count_if(reformed, [](double seconds) { return seconds <= 5; });
        fmt::print("| gate-{} | {} | {:.1f} | {} | {:.1f} |\n", name, through.size(),
                   through.empty() ? 0 : percentile(through, 50), in_time,
                   std::ranges::max(reformed));
        met = met && in_time >= 98;
    }
    return met;
}

bool rock_field() {
    fmt::print(
        "\n| Movement | Ships lost a minute | Hits a ship | Time in place |\n|---|---|---|---|\n");
    bool met = true;
    for (const auto movement : {ai::Movement::Leader, ai::Movement::Anchor, ai::Movement::Body}) {
        test::Attrition sum;
        for (const auto& run :
             over_seeds([&](auto seed) { return test::cross_rock_field(seed, movement); }))
            sum = {sum.ships + run.ships, sum.lost + run.lost, sum.hits + run.hits,
                   sum.in_shape + run.in_shape / drill_seeds};
        fmt::print("| {} | {:.1f}% | {:.2f} | {:.0f}% |\n", movement_names.at(index_of(movement)),
                   100.0 * sum.lost / sum.ships, 1.0 * sum.hits / sum.ships, 100 * sum.in_shape);
        met = met && sum.lost * 20 < sum.ships;
    }
    return met;
}

bool squads() {
    fmt::print("\nSquads, seeds {} to {}\n\n", first_drill_seed,
               first_drill_seed + drill_seeds - 1);
    const auto circuits = over_seeds(test::fly_circuit);
    fmt::print("Wedge: mean slot error at worst {:.1f}; most swaps {}\n",
               std::ranges::max(circuits, {}, &test::Circuit::mean_error).mean_error,
               std::ranges::max(circuits, {}, &test::Circuit::swaps).swaps);
    const float alone = test::cross_crowd(first_drill_seed, test::Crowd::None);
    const float slowest = std::ranges::max(
        over_seeds([](auto seed) { return test::cross_crowd(seed, test::Crowd::Heeding); }));
    fmt::print(
        "Dreadnought: {:.1f} s alone; at worst {:.2f} times that through the crowd; {:.2f} with "
        "its call silenced\n",
        alone, slowest / alone, test::cross_crowd(first_drill_seed, test::Crowd::Heedless) / alone);
    const bool gates_met = gates();
    return rock_field() && gates_met && slowest <= 1.2f * alone;
}

}  // namespace

int main(int argc, char** argv) try {
    const auto planner = [] {
        const bool met = bench::bench_planner();
        bench::bench_game_domains();
        return met;
    };
    using Part = std::pair<std::string_view, bool (*)()>;
    const auto parts = std::to_array<Part>({{"start", start_time},
                                            {"frames", frame_times},
                                            {"squads", squads},
                                            {"planner", planner},
                                            {"rules", bench::bench_rules},
                                            {"radio", bench::bench_radio},
                                            {"minds", bench::bench_minds},
                                            {"history", bench::bench_history},
                                            {"balance", bench::bench_balance}});
    const std::string_view only = argc > 1 ? argv[1] : "";
    if (!only.empty() && std::ranges::count(parts, only, &Part::first) == 0) {
        fmt::print(
            stderr,
            "usage: ./run bench [frames|start|squads|planner|rules|radio|minds|history|balance]\n");
        return 2;
    }
    SDL_setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    SDL_setenv("SDL_VIDEODRIVER", "x11", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    bool met = true;
    for (const auto& [name, run] : parts) {
        if (only.empty() || only == name) met = run() && met;
    }
    if (!met) fmt::print("\nA target was missed.\n");
    return met ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 1;
}
