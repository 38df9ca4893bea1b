// ./run bench [frames|start|balance]. docs/performance.md gives the method and the figures.
// It exits with 1 if a target is missed.
#include <fmt/core.h>

#include <chrono>
#include <numeric>

#include "app/commands.hpp"
#include "app/window.hpp"
#include "support/game.hpp"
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
    Shell shell(programme_for({.verb = Options::Verb::Play,
                               .level = level,
                               .seed = 1,
                               .pilot = "fsm",
                               .overlays = {.shown = overlays}},
                              library));
    Window window(library.assets());
    // Skip the thin first waves.
    for (int i = 0; i < 30 * ticks_a_second; ++i) shell.tick({}, {});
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
               overlays ? "on" : "off", window.renderer_name(), mean, percentile(times, 95),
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
    met = frames("campaign/02", true, "opengl") && met;
    return frames("campaign/02", false, "software") && met;
}

// From starting the process until the title's letters are on the screen.
bool start_time() {
    const test::Display display;
    const auto is_lit = [&] {
        const std::string pixels = display.pixels();
        const auto row = pixels.begin() + std::ptrdiff_t{200} * 1280 * 4;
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

void balance() {
    constexpr int seeds = 50;
    fmt::print(
        "\nBalance on normal, seeds 1 to {}, at most 300 s\n\n| Level | Pilot | Cleared | Lost | "
        "Median seconds | Mean deaths | Median wave |\n|---|---|---|---|---|---|---|\n",
        seeds);
    for (const char* level : {"campaign/01", "campaign/02", "endless"}) {
        const auto content = test::shipped_level(level);
        for (const char* pilot : {"idle", "novice", "fsm"}) {
            std::array<int, 3> outcomes{};
            std::vector<double> seconds;
            std::vector<double> waves;
            double deaths = 0;
            for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
                test::Game game(content, {.seed = seed}, pilot);
                game.finish();
                ++outcomes.at(index_of(game.world().progress.outcome.value_or(Outcome::Timeout)));
                seconds.push_back(to_seconds(game.world().now));
                waves.push_back(game.world().progress.waves_started);
                deaths += game.seat().deaths;
            }
            fmt::print("| {} | {} | {} | {} | {:.0f} | {:.2f} | {} |\n", level, pilot, outcomes[0],
                       outcomes[1], percentile(seconds, 50), deaths / seeds, percentile(waves, 50));
        }
    }
}

}  // namespace

int main(int argc, char** argv) try {
    const std::string only = argc > 1 ? argv[1] : "";
    if (!only.empty() && only != "frames" && only != "start" && only != "balance") {
        fmt::print(stderr, "usage: ./run bench [frames|start|balance]\n");
        return 2;
    }
    SDL_setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    SDL_setenv("SDL_VIDEODRIVER", "x11", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    bool met = true;
    if (only.empty() || only == "start") met = start_time() && met;
    if (only.empty() || only == "frames") met = frame_times() && met;
    if (only.empty() || only == "balance") balance();
    if (!met) fmt::print("\nA target was missed.\n");
    return met ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 1;
}
